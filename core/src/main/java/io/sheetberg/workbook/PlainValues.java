package io.sheetberg.workbook;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;

/**
 * Finds the fields that are {@linkplain Row#isPlain plain values} in a parser's buffer, so that
 * most numbers and dates of a large text file are parsed once and never become a string.
 */
final class PlainValues {
  /** What a plain date has in place of a count of decimals. */
  static final int DATE = 14;

  /** Few enough that a double keeps them all, and that a date can be told by its decimals. */
  private static final int MOST_DIGITS = 14;

  private static final int MOST_DECIMALS = 24;

  private PlainValues() {}

  /** Adds the field to the row if it is a plain value, and says whether it was. */
  static boolean add(RowBuilder row, int column, char[] buffer, int start, int end) {
    boolean mayBeDate = end - start == "2025-03-31".length() && buffer[start + 4] == '-';
    return mayBeDate
        ? addDate(row, column, buffer, start)
        : addNumber(row, column, buffer, start, end);
  }

  private static boolean addDate(RowBuilder row, int column, char[] buffer, int start) {
    int year = twoDigits(buffer, start) * 100 + twoDigits(buffer, start + 2);
    int month = twoDigits(buffer, start + 5);
    int day = twoDigits(buffer, start + 8);
    // Years outside these may be of another calendar.
    if (buffer[start + 7] != '-' || year < 1900 || year > 2099 || !Days.exists(year, month, day)) {
      return false;
    }
    row.plain(column, (double) Days.millis(year, month, day), DATE, null);
    return true;
  }

  /** Far below zero if they are not digits. */
  private static int twoDigits(char[] buffer, int at) {
    char tens = (char) (buffer[at] - '0');
    char ones = (char) (buffer[at + 1] - '0');
    return tens <= 9 && ones <= 9 ? tens * 10 + ones : Short.MIN_VALUE;
  }

  private static boolean addNumber(RowBuilder row, int column, char[] buffer, int start, int end) {
    int first = buffer[start] == '-' ? start + 1 : start;
    long digits = 0;
    int point = -1;
    for (int at = first; at < end; at++) {
      char digit = (char) (buffer[at] - '0');
      if (digit <= 9) {
        digits = digits * 10 + digit;
      } else if (buffer[at] == '.' && point < 0 && at + 1 < end) {
        point = at;
      } else {
        return false;
      }
    }
    int whole = (point < 0 ? end : point) - first;
    int decimals = point < 0 ? 0 : end - point - 1;
    if (whole == 0
        || whole > MOST_DIGITS
        || decimals > MOST_DECIMALS
        || (digits == 0 && first > start)) {
      return false;
    }
    // 007 may be a code, and the point of 1.234 may mark thousands.
    if (buffer[first] == '0' ? whole > 1 : (decimals == 3 && whole <= 3)) {
      return false;
    }
    if (whole + decimals > MOST_DIGITS) {
      // Programs print a double in up to 17 digits, which its value would not spell again.
      double nearest = JavaDoubleParser.parseDouble(buffer, start, end - start);
      row.plain(
          column, nearest, Math.min(decimals, DATE - 1), new String(buffer, start, end - start));
      return true;
    }
    // Both operands are exact, so the quotient is correctly rounded.
    double magnitude = decimals == 0 ? (double) digits : digits / Powers.ofTen(decimals);
    row.plain(column, first > start ? -magnitude : magnitude, decimals, null);
    return true;
  }

  /** The text that a plain value was read from. */
  static String spell(double value, int decimals) {
    if (decimals == DATE) {
      return CellText.of(CellType.DATE, value);
    }
    long digits = Math.round(value * Powers.ofTen(decimals));
    return decimals == 0
        ? Long.toString(digits)
        : BigDecimal.valueOf(digits, decimals).toPlainString();
  }
}
