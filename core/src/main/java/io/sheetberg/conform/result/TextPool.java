package io.sheetberg.conform.result;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The texts that a vector refers to by their codes, so that work is done once for a text that
 * repeats. The pools of one {@link Builder} each go on from the last. A pool may hold a text twice,
 * and texts that no record has, which must not be stored. Immutable.
 */
public final class TextPool {
  /** The code of a null. */
  public static final int NULL = 0;

  private final Builder origin;
  private final @Nullable String[] texts;
  private final int[] hashes;

  private TextPool(Builder origin) {
    this.origin = origin;
    this.texts = origin.texts;
    this.hashes = origin.hashes;
  }

  public @Nullable String text(int code) {
    return texts[code];
  }

  /** The text's {@link String#hashCode}, without the wait for fetching it. */
  public int hash(int code) {
    return hashes[code];
  }

  /** Only ever adds texts, so its pools can share its arrays. */
  public static final class Builder {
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

    public long heldBytes() {
      return heldBytes;
    }

    public TextPool build() {
      return new TextPool(this);
    }
  }

  /** A number for each code, as a reader of one column's vectors keeps them. */
  public static final class Notes {
    private @Nullable Builder origin;
    private int[] numbers = {};

    /** By code. All are 0 at first, and again whenever a pool does not go on from the last. */
    public int[] on(TextPool pool) {
      if (pool.origin != origin) {
        origin = pool.origin;
        numbers = new int[pool.texts.length];
      } else if (numbers.length < pool.texts.length) {
        numbers = Arrays.copyOf(numbers, pool.texts.length);
      }
      return numbers;
    }
  }
}
