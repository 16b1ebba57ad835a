package io.sheetberg.workbook;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;

/** The one spelling of each kind of stored value. */
public final class CellText {
  public static final long DAY_MILLIS = 86_400_000L;

  private CellText() {}

  /** Spells a value that {@link Row} keeps as a number. */
  public static String of(CellType type, double value) {
    long millis = (long) value;
    return switch (type) {
      case NUMBER -> number(value);
      case BOOLEAN -> value != 0 ? "true" : "false";
      case DATE -> LocalDate.ofEpochDay(Math.floorDiv(millis, DAY_MILLIS)).toString();
      case DATETIME ->
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
              LocalDateTime.ofEpochSecond(
                  Math.floorDiv(millis, 1000),
                  Math.floorMod(millis, 1000) * 1_000_000,
                  ZoneOffset.UTC));
      case TIME ->
          DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(millis * 1_000_000));
      case DURATION -> Duration.ofMillis(millis).toString();
      case TEXT, ERROR, UNSAVED -> throw new IllegalArgumentException(type + " is kept as text");
    };
  }

  /** Whether a text is only {@linkplain #isSpace spaces}, and so looks like an empty cell. */
  public static boolean isBlank(String text) {
    return trimmedEnd(text) == 0;
  }

  /**
   * Whether a character shows nothing: a space of any width, a control character or a mark of
   * writing direction. The two joiners are not spaces, since they shape the letter beside them.
   */
  public static boolean isSpace(char c) {
    if (c < 0x7f) {
      return c <= ' ';
    }
    return c == '\u0085'
        || Character.isSpaceChar(c)
        || (Character.getType(c) == Character.FORMAT && c != '\u200c' && c != '\u200d');
  }

  public static String trim(String text) {
    int end = trimmedEnd(text);
    return end == 0 ? "" : text.substring(trimmedStart(text), end);
  }

  /** The index of the first character that is not a space, or the text's length. */
  public static int trimmedStart(String text) {
    int start = 0;
    while (start < text.length() && isSpace(text.charAt(start))) {
      start++;
    }
    return start;
  }

  /** The index after the last character that is not a space, or 0. */
  public static int trimmedEnd(String text) {
    int end = text.length();
    while (end > 0 && isSpace(text.charAt(end - 1))) {
      end--;
    }
    return end;
  }

  /** Plain digits, without an exponent or a trailing {@code .0}. */
  public static String number(double value) {
    if (value == (long) value && Math.abs(value) < 1e15) {
      return Long.toString((long) value);
    }
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : Double.toString(value);
  }
}
