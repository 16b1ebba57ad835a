package io.sheetberg.conform.convert;

import static io.sheetberg.workbook.CellText.DAY_MILLIS;

import io.sheetberg.conform.cells.CellClassifier;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.CellKind;
import io.sheetberg.conform.cells.ValueFault;
import io.sheetberg.conform.context.FileContext;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DatePattern;
import io.sheetberg.values.DateText;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.YearStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.Days;
import io.sheetberg.workbook.Row;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Converts to a date or a timestamp. */
public final class DateConverter extends Converter {
  private static final ValueFault NO_DATE =
      ValueFault.type("is not a date. Write it as 2025-03-31, or set the column's `format`.");
  private static final ValueFault AMBIGUOUS =
      ValueFault.type(
          "is ambiguous: the day or the month may come first, and the other dates do not say which."
              + " Set `locale` in the configuration, or write it as 2025-03-31.");
  private static final ValueFault OTHER_ORDER =
      ValueFault.type("has its day and month the other way round from the rest of its column.");
  private static final ValueFault HAS_TIME =
      ValueFault.type(
          "has a time of day, which a date would lose. Declare the column a timestamp.");

  private static final ValueFault YEAR_UNCLEAR =
      ValueFault.type(
          "is ambiguous: its year may come first or last. Set `locale` in the configuration, or write it as 2025-03-31.");
  private static final ValueFault OTHER_CALENDAR =
      ValueFault.type(
          "has a year of another calendar, or a mistyped one. Write it as 2025-03-31, or declare the column's `type` if the year is right.");
  private static final ValueFault SHORT_BUDDHIST =
      ValueFault.type(
          "is ambiguous: its year may be Buddhist or Gregorian. Write the year in full, or set the column's `format`.");
  private static final long FIRST_OF_1500 = -14_831_769_600_000L;
  private static final long FIRST_OF_2400 = 13_569_465_600_000L;

  // From 1927 to 2119. A smaller number is likelier a year or a count, and a larger one an amount.
  private static final double FIRST_SERIAL = 10_000;
  private static final double LAST_SERIAL = 80_000;
  private static final double FIRST_IN_DIGITS = 1900_00_00;
  private static final double LAST_IN_DIGITS = 2200_00_00;
  private static final double YEARS_A_MILLI = 1 / (365.2425 * DAY_MILLIS);
  private static final double WEIGHT_OF_LATEST = 0.25;

  private final boolean isDate;
  private final ConventionVote.Convention<DayOrder> orders;
  private final CellClassifier classifier;
  private final DateSystem dates;
  private final YearStyle years;
  private final boolean isDeclared;
  private final @Nullable DatePattern pattern;
  private final ValueFault noDate;

  /** A moving average of the full years above, so that one stray date does not set the century. */
  private double nearYear;

  DateConverter(
      ColumnType type,
      ColumnRule rule,
      ColumnFormat format,
      CellClassifier classifier,
      FileContext file) {
    super(type);
    String declared = rule.format();
    this.isDate = type.kind() == ColumnType.Kind.DATE;
    this.orders = format.orders();
    this.classifier = classifier;
    this.dates = file.dates();
    this.years = format.years();
    this.isDeclared = rule.type() != null;
    this.pattern = declared == null ? null : DatePattern.of(declared, file.config().locale());
    this.noDate =
        declared == null ? NO_DATE : ValueFault.type("is not a date written as " + declared + ".");
    this.nearYear = format.year();
  }

  /** Whether it is a serial number, or digits such as 20250312. */
  public static boolean mayBeDate(double number) {
    if (number < FIRST_IN_DIGITS || number >= LAST_IN_DIGITS) {
      return isSerial(number);
    }
    int digits = (int) number;
    return Days.exists(digits / 10_000, digits / 100 % 100, digits % 100);
  }

  private static boolean isSerial(double number) {
    return number >= FIRST_SERIAL && number < LAST_SERIAL;
  }

  /** The approximate year of a moment, which is all that choosing a century needs. */
  public static double year(long millis) {
    return 1970 + (double) millis * YEARS_A_MILLI;
  }

  /** False for a typing error such as 1025, and for 9999, which systems write for "never". */
  public static boolean isLikely(double year) {
    return year >= 1500 && year < 2150;
  }

  @Override
  public @Nullable ValueFault convert(
      Row row, int cell, CellKind kind, @Nullable String text, int at) {
    boolean isDated = kind == CellKind.DATE || kind == CellKind.TIMESTAMP;
    if (isDated && text == null) {
      return fromStored((long) row.number(cell), at);
    }
    if (pattern != null) {
      long millis =
          pattern.millis(text != null ? text : CellDisplay.asSent(row, cell), (int) nearYear);
      if (millis != DateText.NONE || text != null) {
        return set(millis, at);
      }
    }
    if (isDated) {
      return fromText(at);
    }
    return kind == CellKind.NUMBER ? fromNumber(row, cell, text, at) : noDate;
  }

  @Override
  public @Nullable CellType plainType() {
    return pattern == null ? CellType.DATE : null;
  }

  @Override
  public void repeat(long bits, int at) {
    trackYear(isDate ? bits * DAY_MILLIS : bits);
    vector.set(at, bits);
  }

  private @Nullable ValueFault fromStored(long millis, int at) {
    if (millis >= FIRST_OF_1500 && millis < FIRST_OF_2400) {
      return set(trackYear(millis), at);
    }
    LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(millis, DAY_MILLIS));
    if (years == YearStyle.BUDDHIST && YearStyle.isBuddhist(day.getYear())) {
      long shift = day.toEpochDay() - day.minusYears(YearStyle.BUDDHIST_OFFSET).toEpochDay();
      return set(millis - shift * DAY_MILLIS, at);
    }
    return isOtherCalendar(day.getYear()) ? OTHER_CALENDAR : set(millis, at);
  }

  private boolean isOtherCalendar(int year) {
    return !isDeclared && (YearStyle.isBuddhist(year) || YearStyle.hasOtherMonths(year));
  }

  /** Applies the column's way of writing years to the date just read, or says why it cannot. */
  private @Nullable ValueFault settleYear(DateText date) {
    if (date.isOnlyYearFirst()) {
      return years == YearStyle.FIRST ? null : YEAR_UNCLEAR;
    }
    if (years == YearStyle.USUAL) {
      return !date.hasShortYear() && isOtherCalendar(date.year(0)) ? OTHER_CALENDAR : null;
    }
    if (years == YearStyle.BUDDHIST && YearStyle.isBuddhist(date.year(0))) {
      date.leaveBuddhistEra();
    } else if (years == YearStyle.FIRST && date.mayBeYearFirst()) {
      date.putYearFirst();
    } else if (date.hasShortYear() && years == YearStyle.BUDDHIST) {
      return SHORT_BUDDHIST;
    } else if (date.hasShortYear() && date.isNumeric()) {
      return YEAR_UNCLEAR;
    }
    return null;
  }

  private @Nullable ValueFault fromNumber(Row row, int cell, @Nullable String text, int at) {
    String digits = text != null ? text : row.asText(cell);
    double serial = text == null ? row.number(cell) : plainNumber(digits);
    if (isSerial(serial)) {
      return set(trackYear((long) dates.epochMillis(serial)), at);
    }
    return classifier.date.readExpected(digits) ? fromText(at) : noDate;
  }

  /** A serial has five digits, and no currency or thousands. */
  private double plainNumber(String text) {
    DecimalMark mark = text.indexOf(',') < 0 ? DecimalMark.POINT : DecimalMark.COMMA;
    boolean isPlain =
        text.length() >= 5
            && text.chars().limit(5).allMatch(Character::isDigit)
            && Character.isDigit(text.charAt(text.length() - 1));
    return isPlain && classifier.number.allows(mark) ? classifier.number.toDouble(mark) : 0;
  }

  private @Nullable ValueFault fromText(int at) {
    DateText date = classifier.date;
    ValueFault fault = settleYear(date);
    if (fault != null) {
      return fault;
    }
    DayOrder order = date.allows(DayOrder.DAY_FIRST) ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    if (date.isAmbiguous()) {
      order = orders.choice();
      if (order == null) {
        return AMBIGUOUS;
      }
    } else if (!orders.admits(order)
        && date.allows(DayOrder.DAY_FIRST) != date.allows(DayOrder.MONTH_FIRST)) {
      return OTHER_ORDER;
    }
    long millis = date.millis(order, (int) nearYear);
    return set(date.hasShortYear() ? millis : trackYear(millis), at);
  }

  private long trackYear(long millis) {
    double year = year(millis);
    if (isLikely(year)) {
      nearYear += (year - nearYear) * WEIGHT_OF_LATEST;
    }
    return millis;
  }

  private @Nullable ValueFault set(long millis, int at) {
    if (millis == DateText.NONE) {
      return noDate;
    }
    if (isDate && millis % DAY_MILLIS != 0) {
      return HAS_TIME;
    }
    vector.set(at, isDate ? millis / DAY_MILLIS : millis);
    return null;
  }
}
