package io.sheetberg.values;

import static io.sheetberg.values.TextCursor.isDigit;

import com.google.common.base.CharMatcher;

/**
 * The digits of a number and the separators among them. The digits are the same whichever mark is
 * the decimal one; only the scale differs.
 */
final class Digits {
  static final int UNREADABLE = -1;

  private static final int MAX_LONG_DIGITS = 18;
  private static final char NONE = 0;

  private int start;
  private int end;
  private long value;
  private int count;
  private boolean leadingZero;
  private int pointScale;
  private int commaScale;

  /** Reads from the cursor on; false if neither mark makes a number of it. */
  boolean read(TextCursor cursor) {
    start = cursor.at;
    value = 0;
    count = 0;
    boolean startsWithZero = cursor.peek() == '0';
    int first = run(cursor);
    leadingZero = startsWithZero && first > 1;
    pointScale = commaScale = count > 0 ? 0 : UNREADABLE;
    char separator = separator(cursor);
    if (separator != NONE) {
      readSeparated(cursor, separator, startsWithZero ? 0 : first);
    }
    end = cursor.at;
    return pointScale != UNREADABLE || commaScale != UNREADABLE;
  }

  /** The digits after the mark, or {@link #UNREADABLE}. */
  int scale(DecimalMark mark) {
    return mark == DecimalMark.POINT ? pointScale : commaScale;
  }

  /** Allows only the reading in which the digits are whole and {@code mark} follows them. */
  void settle(DecimalMark mark) {
    pointScale = mark == DecimalMark.POINT && pointScale == 0 ? 0 : UNREADABLE;
    commaScale = mark == DecimalMark.COMMA && commaScale == 0 ? 0 : UNREADABLE;
  }

  int count() {
    return count;
  }

  boolean fitLong() {
    return count <= MAX_LONG_DIGITS;
  }

  /** All the digits as one number, if they {@link #fitLong}. */
  long value() {
    return value;
  }

  String spell(String text) {
    return fitLong()
        ? Long.toString(value)
        : CharMatcher.inRange('0', '9').retainFrom(text.substring(start, end));
  }

  /** Whether there is no separator. */
  boolean isPlain() {
    return end - start == count;
  }

  boolean hasLeadingZero() {
    return leadingZero;
  }

  /** Reads what follows a first group of {@code first} digits; 0 if it cannot lead thousands. */
  private void readSeparated(TextCursor cursor, char grouping, int first) {
    int groups = 0;
    int last = 0;
    boolean western = first >= 1 && first <= 3;
    boolean indian = first >= 1 && first <= 2 && grouping == ',';
    while (separator(cursor) == grouping) {
      indian &= groups == 0 || last == 2;
      cursor.at++;
      last = run(cursor);
      western &= last == 3;
      groups++;
    }
    boolean grouped = western || (indian && last == 3);
    char mark = separator(cursor);
    if (mark == NONE) {
      int asFraction = groups == 1 ? last : UNREADABLE;
      int asWhole = grouped ? 0 : UNREADABLE;
      pointScale = grouping == '.' ? asFraction : asWhole;
      commaScale = grouping == ',' ? asFraction : asWhole;
    } else {
      cursor.at++;
      int fraction = run(cursor);
      pointScale = grouped && mark == '.' ? fraction : UNREADABLE;
      commaScale = grouped && mark == ',' ? fraction : UNREADABLE;
    }
  }

  private int run(TextCursor cursor) {
    String text = cursor.text;
    int at = cursor.at;
    long sum = value;
    for (; at < text.length() && isDigit(text.charAt(at)); at++) {
      sum = sum * 10 + (text.charAt(at) - '0');
    }
    int length = at - cursor.at;
    cursor.at = at;
    value = sum;
    count += length;
    return length;
  }

  /** The separator at the cursor if a digit follows it, with all kinds of space as one. */
  private static char separator(TextCursor cursor) {
    if (!isDigit(cursor.peek(1))) {
      return NONE;
    }
    char c = cursor.peek();
    return switch (c) {
      case '.', ',' -> c;
      case '\'', '’' -> '\'';
      case ' ', '\u00A0', '\u2009', '\u202F' -> ' ';
      default -> NONE;
    };
  }
}
