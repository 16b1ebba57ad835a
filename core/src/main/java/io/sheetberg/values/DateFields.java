package io.sheetberg.values;

import static io.sheetberg.values.TextCursor.isDigit;
import static io.sheetberg.values.TextCursor.isLetter;

import java.util.List;

/** Reads the three fields of a date as they are written, without saying which is which. */
final class DateFields {
  /** The width of a field that is a month's name. */
  static final int MONTH_NAME = -1;

  private static final Vocabulary ORDINALS = new Vocabulary(List.of("st nd rd th er"));
  private static final Vocabulary FILLERS = new Vocabulary(List.of("of de del"));

  final int[] values = new int[3];

  /** How many digits each field has, or {@link #MONTH_NAME}. */
  final int[] widths = new int[3];

  private final TextCursor cursor;

  DateFields(TextCursor cursor) {
    this.cursor = cursor;
  }

  /** Whether a field is short enough for a day or a month. */
  boolean isDay(int field) {
    return widths[field] == 1 || widths[field] == 2;
  }

  boolean read(int field) {
    int width = 0;
    int value = 0;
    for (char c = cursor.peek(); width <= 4 && isDigit(c); c = cursor.peek(++width)) {
      value = value * 10 + c - '0';
    }
    if (width == 0) {
      widths[field] = MONTH_NAME;
      values[field] = cursor.take(Months.ALL) + 1;
      return values[field] > 0;
    }
    widths[field] = width;
    values[field] = value;
    cursor.at += width;
    if (field < 2 && isLetter(cursor.peek())) {
      cursor.take(ORDINALS);
    }
    return width <= 4;
  }

  /** Steps over what stands between two fields, and gives its punctuation or else a space. */
  char separator() {
    char next = cursor.peek();
    if (next >= '-' && next <= '/' && isDigit(cursor.peek(1))) {
      cursor.at++;
      return next;
    }
    return looseSeparator();
  }

  private char looseSeparator() {
    cursor.skipSpaces();
    int unit = "年년月월".indexOf(cursor.peek());
    if (unit >= 0) {
      cursor.at++;
      cursor.skipSpaces();
      return unit < 2 ? '年' : '月';
    }
    char c = TextCursor.isMinus(cursor.peek()) ? '-' : cursor.peek();
    boolean punctuated = c == '-' || c == '/' || c == '.' || c == ',' || c == '\'' || c == '’';
    if (punctuated) {
      cursor.at += c == '.' && (cursor.peek(1) == ',' || cursor.peek(1) == '-') ? 2 : 1;
    }
    cursor.skipSpaces();
    if (cursor.take(FILLERS) != Vocabulary.ABSENT) {
      cursor.skipSpaces();
    }
    return punctuated ? c : ' ';
  }
}
