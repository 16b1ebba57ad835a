package io.sheetberg.conform.records;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import io.sheetberg.conform.convert.Converter;
import io.sheetberg.conform.profile.Repeat;
import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the texts that gave one column a sound value. Names, dates and flags mostly repeat, and
 * a repeat need not be parsed, converted or checked again. The texts are in the column's {@link
 * TextPool}. A slot here has a text's code above its {@link Repeat}, or is 0.
 */
final class RepeatedTexts {
  private static final Repeat[] REPEATS = Repeat.values();
  private static final int REPEAT_BITS = 4;
  private static final int LONGEST = 256;

  /** A batch is the shorter the wider its table, so this bounds the memory of all columns. */
  private static final int NUMBERS_PER_BATCH_RECORD = 128;

  /** More would not stay in the processor's cache, and fetching one takes longer than parsing. */
  private static final int MOST_HASHED = 4096;

  private static final int MISSES_PAID_BY_HIT = 2;

  private final Converter converter;
  private final VectorBuilder vector;
  private TextPool.@Nullable Builder pool;

  /** The slots of the texts that have a {@link Row#textNumber}. */
  private int[] byNumber = {};

  /** The slots of the others. A text takes its slot from any other with a like hash. */
  private int[] byHash = {};

  /** By code, in a column that is not of texts. */
  private long[] values = {};

  /** Once it is spent, the column's texts repeat too seldom for hashing to pay. */
  private long credit = MOST_HASHED;

  RepeatedTexts(Converter converter) {
    this.converter = converter;
    this.vector = converter.vector;
  }

  /** Sets the value at {@code at} if the text is remembered, and gives how to count it; or null. */
  @Nullable Repeat write(Row record, int cell, int at) {
    if (vector.pool() != pool) {
      return null;
    }
    int number = record.textNumber(cell);
    int slot =
        number > 0 && number < byNumber.length ? byNumber[number] : hashed(record.text(cell));
    if (slot == 0) {
      return null;
    } else if (vector.isText()) {
      vector.setCode(at, slot >>> REPEAT_BITS);
    } else {
      converter.repeat(values[slot >>> REPEAT_BITS], at);
    }
    return REPEATS[slot & ((1 << REPEAT_BITS) - 1)];
  }

  private int hashed(String text) {
    int slot = credit > 0 ? byHash[text.hashCode() & (byHash.length - 1)] : 0;
    boolean found = slot != 0 && text.equals(vector.pool().text(slot >>> REPEAT_BITS));
    credit += found ? MISSES_PAID_BY_HIT : -1;
    return found ? slot : 0;
  }

  /** Remembers a cell's text, whose value has just been set at {@code at}. */
  void add(Row record, int cell, Repeat repeat, int at) {
    String text = record.text(cell);
    int number = record.textNumber(cell);
    boolean isNumbered = number > 0 && number < vector.capacity() * NUMBERS_PER_BATCH_RECORD;
    if ((!isNumbered && credit <= 0) || text.length() > LONGEST) {
      return;
    }
    if (vector.pool() != pool) {
      pool = vector.pool();
      byNumber = new int[0];
      byHash = new int[Math.min(MOST_HASHED, 4 * Integer.highestOneBit(vector.capacity()))];
    }
    int code = vector.isText() ? (int) vector.bits(at) : vector.pool().add(text);
    if (!vector.isText()) {
      values = Longs.ensureCapacity(values, code + 1, code);
      values[code] = vector.bits(at);
    }
    int slot = code << REPEAT_BITS | repeat.ordinal();
    if (isNumbered) {
      byNumber = Ints.ensureCapacity(byNumber, number + 1, number);
      byNumber[number] = slot;
    } else {
      byHash[text.hashCode() & (byHash.length - 1)] = slot;
    }
  }
}
