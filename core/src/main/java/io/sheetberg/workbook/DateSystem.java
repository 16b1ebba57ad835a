package io.sheetberg.workbook;

import static io.sheetberg.workbook.CellText.DAY_MILLIS;

/** The day from which a workbook counts its serial dates. */
public enum DateSystem {
  FROM_1900,
  FROM_1904;

  /** Serial 60 of the 1900 system is 29 February 1900, a day that Excel has and history has not. */
  private static final long FALSE_LEAP_DAY = 60 * DAY_MILLIS;

  private static final long START_OF_1970_FROM_1900 = 25_569 * DAY_MILLIS;
  private static final long START_OF_1970_FROM_1904 = 24_107 * DAY_MILLIS;
  private static final long START_OF_YEAR_10000 = 2_932_897 * DAY_MILLIS;
  private static final double LONGEST_DAYS = 10_000_000;

  /** A serial date as milliseconds from 1970, or NaN if Excel could show no real date for it. */
  public double epochMillis(double serial) {
    if (!(serial >= 0 && serial < LONGEST_DAYS)) {
      return Double.NaN;
    }
    long millis = Math.round(serial * DAY_MILLIS);
    if (this == FROM_1900 && millis < FALSE_LEAP_DAY + DAY_MILLIS) {
      boolean real = millis >= DAY_MILLIS && millis < FALSE_LEAP_DAY;
      return real ? millis + DAY_MILLIS - START_OF_1970_FROM_1900 : Double.NaN;
    }
    millis -= this == FROM_1900 ? START_OF_1970_FROM_1900 : START_OF_1970_FROM_1904;
    return millis < START_OF_YEAR_10000 ? millis : Double.NaN;
  }

  /**
   * Adds a stored number as what its format makes of it. Nothing that the format hides is dropped:
   * a date keeps its time of day, a time its date, and a number that is no date stays a number.
   */
  public void addNumber(
      RowBuilder row, int column, double value, CellFormat format, Formula formula) {
    CellType shown = format.numberType();
    CellType type = CellType.NUMBER;
    double number = format.style().marks().signed(value);
    if (shown != CellType.NUMBER && Math.abs(value) < LONGEST_DAYS) {
      long millis = Math.round(value * DAY_MILLIS);
      double moment = epochMillis(value);
      boolean withinDay = millis >= 0 && millis < DAY_MILLIS;
      if (shown == CellType.DURATION || (shown == CellType.TIME && millis < 0)) {
        type = CellType.DURATION;
        number = (double) millis;
      } else if (withinDay && (shown == CellType.TIME || this == FROM_1900)) {
        type = CellType.TIME;
        number = (double) millis;
      } else if (!Double.isNaN(moment)) {
        boolean wholeDay = shown == CellType.DATE && millis % DAY_MILLIS == 0;
        type = wholeDay ? CellType.DATE : CellType.DATETIME;
        number = moment;
      }
    }
    row.add(column, type, number, null, format.style(), formula);
  }
}
