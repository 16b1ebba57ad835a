package io.sheetberg.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.result.Vector;
import java.util.Arrays;
import java.util.Objects;

/**
 * Numbers the distinct texts of a column in a row group. They are kept only as the dictionary's
 * page, which is compact enough for much of it to stay in the processor's cache.
 */
final class Dictionary {
  /** Bounds the time for texts with equal hashes, of which the later ones are then added again. */
  private static final int MOST_PROBES = 32;

  private static final int FETCHED_TOGETHER = 128;

  private final PlainTexts encoded = new PlainTexts();

  /** For each code of the latest vector's pool, its text's id plus one. */
  private final TextPool.Notes idsByCode = new TextPool.Notes();

  /** Open addressing. A slot has an id plus one, or 0. */
  private int[] slots = new int[16];

  /** By id plus one: each text's hash and its place in {@link #encoded}, side by side. */
  private int[] entries = new int[16];

  private int size;

  /** Keeps the compiler from dropping the reads of {@link #fetch}. */
  @SuppressWarnings("UnusedVariable")
  private int fetched;

  int id(String text) {
    int hash = text.hashCode();
    byte[] utf8 = text.getBytes(UTF_8);
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int slot = slots[(home(hash) + probe) & (slots.length - 1)];
      if (slot == 0) {
        break;
      } else if (entries[2 * slot] == hash && encoded.has(entries[2 * slot + 1], utf8)) {
        return slot - 1;
      }
    }
    return add(utf8, hash);
  }

  /**
   * Puts the ids of a vector's texts, less its nulls, into an array from the index {@code start},
   * and gives the index after them. Each text of a pool is looked up once.
   */
  int addIds(Vector.Texts vector, int records, int[] ids, int start) {
    int[] known = idsByCode.on(vector.pool());
    int end = start;
    int fetchedUpTo = 0;
    for (int record = 0; record < records; record++) {
      int code = vector.codes()[record];
      if (code != TextPool.NULL) {
        if (known[code] == 0) {
          fetchedUpTo = record < fetchedUpTo ? fetchedUpTo : fetch(vector, record, records);
          known[code] = id(Objects.requireNonNull(vector.text(record))) + 1;
        }
        ids[end++] = known[code] - 1;
      }
    }
    return end;
  }

  /** Adds a text to others, by its id. */
  void copy(int id, PlainTexts texts) {
    texts.add(encoded.at(entries[2 * (id + 1) + 1]));
  }

  int size() {
    return size;
  }

  PlainTexts encoded() {
    return encoded;
  }

  long heldBytes() {
    return encoded.size() + (long) Integer.BYTES * (slots.length + entries.length);
  }

  /**
   * Brings into the cache what the next records' look-ups will read, and gives the record after
   * them. A look-up waits for memory three times; here the waits of many overlap.
   */
  private int fetch(Vector.Texts vector, int first, int records) {
    int end = Math.min(records, first + FETCHED_TOGETHER);
    for (int record = first; record < end; record++) {
      int slot = slots[home(vector.pool().hash(vector.codes()[record]))];
      fetched += encoded.length(entries[2 * slot + 1]);
    }
    return end;
  }

  private int add(byte[] utf8, int hash) {
    if (2 * ++size == entries.length) {
      entries = Arrays.copyOf(entries, 4 * size);
      slots = new int[entries.length];
      for (int slot = 1; slot < size; slot++) {
        place(slot);
      }
    }
    entries[2 * size] = hash;
    entries[2 * size + 1] = encoded.size();
    encoded.add(utf8);
    place(size);
    return size - 1;
  }

  private void place(int slot) {
    for (int probe = 0; probe < MOST_PROBES; probe++) {
      int at = (home(entries[2 * slot]) + probe) & (slots.length - 1);
      if (slots[at] == 0) {
        slots[at] = slot;
        return;
      }
    }
  }

  /** Texts that differ in their last digit have neighbouring hashes, which would crowd. */
  private int home(int hash) {
    return (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(slots.length - 1);
  }
}
