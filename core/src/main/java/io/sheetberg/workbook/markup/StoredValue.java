package io.sheetberg.workbook.markup;

import static io.sheetberg.workbook.CellText.DAY_MILLIS;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.google.common.base.CharMatcher;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.IsoText;
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.TextRuns;
import java.time.DateTimeException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A cell's value, as {@link CellType} describes it, from its spelling in XML. A spelling that is
 * not of the stated type stays text.
 */
record StoredValue(CellType type, double number, @Nullable String text) {
  private static final int SAFE_DIGITS = 15;
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

  private static final CharMatcher DECIMAL = DIGITS.or(CharMatcher.anyOf("+-.eE"));

  /** Days on which a bare time is stored: LibreOffice's day zero, and Excel's. */
  private static final long FIRST_DAY_ZERO = LocalDate.of(1899, 12, 30).toEpochDay();

  private static final long LAST_DAY_ZERO = FIRST_DAY_ZERO + 1;

  static StoredValue ofText(CellType type, String text) {
    return new StoredValue(type, 0, text);
  }

  static StoredValue ofTruth(String text) {
    boolean truth = text.equalsIgnoreCase("true") || text.equals("1");
    return truth || text.equalsIgnoreCase("false") || text.equals("0")
        ? new StoredValue(CellType.BOOLEAN, truth ? 1 : 0, null)
        : ofText(CellType.TEXT, text);
  }

  static StoredValue ofNumber(String text) {
    String digits = text.strip();
    double number = parse(digits);
    boolean identifier = digits.length() > SAFE_DIGITS && DIGITS.matchesAllOf(digits);
    return Double.isFinite(number)
        ? new StoredValue(CellType.NUMBER, number, identifier ? digits : null)
        : ofText(CellType.TEXT, text);
  }

  /** An ISO 8601 date, with or without a time; {@code shown} is what its format makes of it. */
  static StoredValue ofDate(String text, CellType shown) {
    try {
      int split = text.indexOf('T');
      long day = IsoText.epochDay(split < 0 ? text : text.substring(0, split));
      long time = split < 0 ? 0 : IsoText.timeMillis(text.substring(split + 1));
      boolean dayZero = day >= FIRST_DAY_ZERO && day <= LAST_DAY_ZERO;
      if (dayZero && shown != CellType.DATE) {
        return ofSpan(time, shown);
      }
      if (shown == CellType.DURATION) {
        // Excel counts a 29 February 1900 as well.
        long zero = day > LAST_DAY_ZERO + 59 ? FIRST_DAY_ZERO : LAST_DAY_ZERO;
        return ofSpan((day - zero) * DAY_MILLIS + time, shown);
      }
      CellType type = time == 0 && shown != CellType.DATETIME ? CellType.DATE : CellType.DATETIME;
      return new StoredValue(type, (double) (day * DAY_MILLIS + time), null);
    } catch (DateTimeException notIso) {
      return ofText(CellType.TEXT, text);
    }
  }

  /** An ISO 8601 duration, which is how OpenDocument stores a time of day too. */
  static StoredValue ofDuration(String text, CellType shown) {
    try {
      return ofSpan(IsoText.durationMillis(text), shown);
    } catch (DateTimeException | ArithmeticException notIso) {
      return ofText(CellType.TEXT, text);
    }
  }

  boolean isEmpty() {
    return type != CellType.UNSAVED && text != null && text.isEmpty();
  }

  /** NaN for what is no number. Java's own syntax would also take {@code 12d} and {@code 0x1p3}. */
  private static double parse(String digits) {
    try {
      return DECIMAL.matchesAllOf(digits) ? JavaDoubleParser.parseDouble(digits) : Double.NaN;
    } catch (NumberFormatException notNumber) {
      return Double.NaN;
    }
  }

  private static StoredValue ofSpan(long millis, CellType shown) {
    boolean time = shown != CellType.DURATION && millis >= 0 && millis < DAY_MILLIS;
    return new StoredValue(time ? CellType.TIME : CellType.DURATION, (double) millis, null);
  }

  /** {@code runs} are those of the text that the cell shows. */
  void addTo(
      RowBuilder row, int column, @Nullable TextRuns runs, CellStyle style, Formula formula) {
    if (type == CellType.TEXT && text != null) {
      row.richText(column, text, runs, style, formula);
    } else {
      boolean isSigned = type == CellType.NUMBER && text == null;
      row.add(column, type, isSigned ? style.marks().signed(number) : number, text, style, formula);
    }
  }
}
