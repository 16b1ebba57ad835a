package io.sheetberg.conform.context;

/**
 * The keys that a file has used, as hashes in one array: 16 bytes a key, whatever the records hold.
 * Among a million keys, the odds that two share their 64 bits are one in 37 million.
 */
public final class KeyIndex {
  public static final long NONE = -1;

  // Pairs of a key and its entry. A key is never 0, which marks a free place.
  private long[] pairs = new long[64];
  private int size;

  /** The first record with a key: a hash of all its values, and its row. */
  public static long entry(long recordHash, int row) {
    return recordHash << 32 | row;
  }

  public static boolean isSameRecord(long entry, long other) {
    return entry >>> 32 == other >>> 32;
  }

  public static int row(long entry) {
    return (int) entry;
  }

  /** The key's entry, or {@link #NONE}. */
  public long find(long key) {
    int at = place(key | 1);
    return pairs[at] == 0 ? NONE : pairs[at + 1];
  }

  /** Adds a key that is not there yet. */
  public void add(long key, long entry) {
    if (++size > pairs.length / 8 * 3) {
      long[] old = pairs;
      pairs = new long[old.length * 2];
      for (int at = 0; at < old.length; at += 2) {
        if (old[at] != 0) {
          store(old[at], old[at + 1]);
        }
      }
    }
    store(key | 1, entry);
  }

  /** The keys of both, in whichever is larger. */
  public KeyIndex union(KeyIndex other) {
    if (other.size > size) {
      return other.union(this);
    }
    for (int at = 0; at < other.pairs.length; at += 2) {
      if (other.pairs[at] != 0) {
        add(other.pairs[at], other.pairs[at + 1]);
      }
    }
    return this;
  }

  private void store(long key, long entry) {
    int at = place(key);
    pairs[at] = key;
    pairs[at + 1] = entry;
  }

  private int place(long key) {
    int mask = pairs.length - 2;
    int at = (int) key & mask;
    while (pairs[at] != 0 && pairs[at] != key) {
      at = (at + 2) & mask;
    }
    return at;
  }
}
