package io.sheetberg.workbook;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/**
 * The ISO 8601 of XML spreadsheets. A time zone is dropped: a cell has none. Any other text throws
 * {@link DateTimeException}, and an endless duration {@link ArithmeticException}.
 */
public final class IsoText {
  /** Excel writes more decimals than a nanosecond has. */
  private static final String EXCESS_DECIMALS = "(?<=\\.\\d{9})\\d+";

  private static final int LAST_YEAR = 9999;

  private IsoText() {}

  public static long epochDay(String date) {
    LocalDate day = LocalDate.parse(date, DateTimeFormatter.ISO_DATE);
    if (day.getYear() < 1 || day.getYear() > LAST_YEAR) {
      throw new DateTimeException("No spreadsheet has the year of " + date);
    }
    return day.toEpochDay();
  }

  public static long timeMillis(String time) {
    return Math.round(LocalTime.parse(cut(time), DateTimeFormatter.ISO_TIME).toNanoOfDay() / 1e6);
  }

  public static long durationMillis(String duration) {
    return Duration.parse(cut(duration)).plusNanos(500_000).toMillis();
  }

  private static String cut(String text) {
    return text.indexOf('.') < 0 ? text : text.replaceFirst(EXCESS_DECIMALS, "");
  }
}
