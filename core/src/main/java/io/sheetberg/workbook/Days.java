package io.sheetberg.workbook;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** The days of the Gregorian calendar, for readers that meet one in every row. */
public final class Days {
  private static final int FIRST_YEAR = 1900;
  private static final int MONTHS = 12;

  /** The day from 1970 on which each month starts, up to the year 2100. */
  private static final int[] MONTH_STARTS = new int[200 * MONTHS];

  static {
    for (int at = 0; at < MONTH_STARTS.length; at++) {
      MONTH_STARTS[at] =
          (int) LocalDate.of(FIRST_YEAR + at / MONTHS, 1 + at % MONTHS, 1).toEpochDay();
    }
  }

  private Days() {}

  public static boolean exists(int year, int month, int day) {
    return month >= 1
        && month <= MONTHS
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
  }

  /** The start of a day that exists, in milliseconds from 1970. */
  public static long millis(int year, int month, int day) {
    int at = (year - FIRST_YEAR) * MONTHS + month - 1;
    boolean isListed = at >= 0 && at < MONTH_STARTS.length;
    return CellText.DAY_MILLIS
        * (isListed ? MONTH_STARTS[at] + day - 1 : LocalDate.of(year, month, day).toEpochDay());
  }
}
