package io.sheetberg.conform.records;

import io.sheetberg.conform.convert.Converter;
import io.sheetberg.conform.profile.Repeat;
import io.sheetberg.workbook.TextTable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the texts that gave one column a sound value. Names, dates and flags mostly repeat, and
 * a repeat need not be parsed, converted or checked again.
 */
final class RepeatedTexts {
  /** More would not stay in the processor's cache, and fetching one takes longer than parsing. */
  private static final int MOST_BYTES = 32 << 10;

  private static final int LONGEST = 256;

  private final Converter converter;
  private TextTable texts = new TextTable();
  private long[] values = {};
  private Repeat[] repeats = {};
  private long found;
  private long missed;
  private boolean isGivenUp;

  RepeatedTexts(Converter converter) {
    this.converter = converter;
  }

  /** Sets the value at {@code at} if the text is remembered, and gives how to count it; or null. */
  @Nullable Repeat write(String text, int at) {
    int id = isGivenUp ? TextTable.ABSENT : texts.find(text);
    if (id == TextTable.ABSENT) {
      missed++;
      return null;
    }
    found++;
    if (converter.vector.isText()) {
      // One object for equal texts, which has its hash and is quick to compare.
      converter.vector.set(at, texts.text(id));
    } else {
      converter.repeat(values[id], at);
    }
    return repeats[id];
  }

  /** Remembers a text whose value has just been set at {@code at}. */
  void add(String text, Repeat repeat, int at) {
    if (isGivenUp || text.length() > LONGEST) {
      return;
    }
    if (texts.heldBytes() < MOST_BYTES) {
      int id = texts.add(text);
      if (id == repeats.length) {
        values = Arrays.copyOf(values, 2 * id + 8);
        repeats = Arrays.copyOf(repeats, 2 * id + 8);
      }
      values[id] = converter.vector.isText() ? 0 : converter.vector.bits(at);
      repeats[id] = repeat;
    } else if (missed > 4 * (found + texts.size())) {
      isGivenUp = true;
      texts = new TextTable();
    }
  }
}
