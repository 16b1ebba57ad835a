package io.sheetberg.conform.result;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a column's vectors refer to by their codes, so that work is done once for a text
 * that repeats. Batches may share a pool, which only grows. It may hold a text twice, and texts
 * that no record has, which must not be stored.
 */
public final class TextPool {
  /** The code of a null. */
  public static final int NULL = 0;

  /** A string's header and its array's, and its places here. */
  private static final int ENTRY_BYTES = 48;

  private @Nullable String[] texts = new String[8];
  private int[] hashes = new int[8];
  private int size = 1;
  private long heldBytes;

  /** Gives a text the next code. */
  public int add(String text) {
    if (size == texts.length) {
      texts = Arrays.copyOf(texts, 2 * size);
      hashes = Arrays.copyOf(hashes, 2 * size);
    }
    texts[size] = text;
    hashes[size] = text.hashCode();
    heldBytes += ENTRY_BYTES + text.length();
    return size++;
  }

  public @Nullable String text(int code) {
    return texts[code];
  }

  /** The text's {@link String#hashCode}, without the wait for fetching it. */
  public int hash(int code) {
    return hashes[code];
  }

  public long heldBytes() {
    return heldBytes;
  }

  /** A number for each code of one pool at a time, as a reader of vectors keeps them. */
  public static final class Notes {
    private @Nullable TextPool pool;
    private int[] numbers = {};

    /** By code. All are 0 at first, and again whenever the pool is another than the last. */
    public int[] on(TextPool current) {
      if (!current.equals(pool)) {
        pool = current;
        numbers = new int[current.size];
      } else if (numbers.length < current.size) {
        numbers = Arrays.copyOf(numbers, current.texts.length);
      }
      return numbers;
    }
  }
}
