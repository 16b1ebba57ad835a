package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.CellText.DAY_MILLIS;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.RowBuilder;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** The cells of type {@code d}, in which strict OOXML keeps dates, times and durations. */
final class IsoDates {
  /** Excel writes a bare time on its day zero, and more decimals than a nanosecond has. */
  private static final String DAY_ZERO = "1899-12-3[01]T.*";

  private static final String EXCESS_DECIMALS = "(?<=\\.\\d{9})\\d+";

  private static final int LAST_YEAR = 9999;

  private IsoDates() {}

  /** Adds a cell, as text if it is no ISO 8601. A time zone is dropped: Excel has none. */
  static void add(RowBuilder row, int column, String text, CellFormat format, Formula formula) {
    String iso = text.indexOf('.') < 0 ? text : text.replaceFirst(EXCESS_DECIMALS, "");
    CellType shown = format.numberType();
    CellType type;
    long millis;
    try {
      int split = iso.indexOf('T');
      if (iso.startsWith("P") || iso.startsWith("-P")) {
        millis = Duration.parse(iso).plusNanos(500_000).toMillis();
        boolean time = shown == CellType.TIME && millis >= 0 && millis < DAY_MILLIS;
        type = time ? CellType.TIME : CellType.DURATION;
      } else if (split == 0
          || (split < 0 && iso.indexOf(':') == 2)
          || (shown == CellType.TIME && iso.matches(DAY_ZERO))) {
        millis = timeOfDay(iso.substring(split + 1)) % DAY_MILLIS;
        type = shown == CellType.DURATION ? CellType.DURATION : CellType.TIME;
      } else {
        long time = split < 0 ? 0 : timeOfDay(iso.substring(split + 1));
        millis = midnight(split < 0 ? iso : iso.substring(0, split)) + time;
        type = time == 0 && shown != CellType.DATETIME ? CellType.DATE : CellType.DATETIME;
      }
    } catch (DateTimeException | ArithmeticException notIso) {
      row.add(column, CellType.TEXT, 0, text, format.style(), formula);
      return;
    }
    row.add(column, type, (double) millis, null, format.style(), formula);
  }

  private static long midnight(String date) {
    LocalDate day = LocalDate.parse(date, DateTimeFormatter.ISO_DATE);
    if (day.getYear() < 1 || day.getYear() > LAST_YEAR) {
      throw new DateTimeException("No spreadsheet has the year of " + date);
    }
    return day.toEpochDay() * DAY_MILLIS;
  }

  private static long timeOfDay(String time) {
    return Math.round(LocalTime.parse(time, DateTimeFormatter.ISO_TIME).toNanoOfDay() / 1e6);
  }
}
