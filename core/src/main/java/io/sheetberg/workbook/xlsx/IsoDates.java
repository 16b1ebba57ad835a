package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.CellText.DAY_MILLIS;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.IsoText;
import io.sheetberg.workbook.RowBuilder;
import java.time.DateTimeException;

/** The cells of type {@code d}, in which strict OOXML keeps dates, times and durations. */
final class IsoDates {
  /** Excel writes a bare time on its day zero. */
  private static final String DAY_ZERO = "1899-12-3[01]T.*";

  private IsoDates() {}

  /** Adds a cell, as text if it is no ISO 8601. */
  static void add(RowBuilder row, int column, String text, CellFormat format, Formula formula) {
    CellType shown = format.numberType();
    CellType type;
    long millis;
    try {
      int split = text.indexOf('T');
      if (text.startsWith("P") || text.startsWith("-P")) {
        millis = IsoText.durationMillis(text);
        boolean time = shown == CellType.TIME && millis >= 0 && millis < DAY_MILLIS;
        type = time ? CellType.TIME : CellType.DURATION;
      } else if (split == 0
          || (split < 0 && text.indexOf(':') == 2)
          || (shown == CellType.TIME && text.matches(DAY_ZERO))) {
        millis = IsoText.timeMillis(text.substring(split + 1)) % DAY_MILLIS;
        type = shown == CellType.DURATION ? CellType.DURATION : CellType.TIME;
      } else {
        long time = split < 0 ? 0 : IsoText.timeMillis(text.substring(split + 1));
        millis = IsoText.epochDay(split < 0 ? text : text.substring(0, split)) * DAY_MILLIS + time;
        type = time == 0 && shown != CellType.DATETIME ? CellType.DATE : CellType.DATETIME;
      }
    } catch (DateTimeException | ArithmeticException notIso) {
      row.add(column, CellType.TEXT, 0, text, format.style(), formula);
      return;
    }
    row.add(column, type, (double) millis, null, format.style(), formula);
  }
}
