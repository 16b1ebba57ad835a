package io.sheetberg.conform.profile;

import io.sheetberg.conform.convert.DateConverter;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DateText;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.YearStyle;
import io.sheetberg.workbook.CellText;
import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a column's dates show about the order of their fields and about their years. */
final class DateProfile {
  private static final int STORED_DAYS_CHECKED = 10_000;
  private static final int MONTHS = 12;

  /** So many days in two years at most do not come about by chance. */
  private static final int CONVINCING_DAYS = 8;

  private static final Pattern EAST_ASIAN =
      Pattern.compile("[\\p{IsHan}\\p{IsHangul}\\p{IsKatakana}\\p{IsHiragana}]");

  private static final Pattern THAI = Pattern.compile("\\p{IsThai}");

  /** Whether dates come in order, up or down. */
  private static final class Sequence {
    private int last = -1;
    private boolean rises;
    private boolean falls;

    void add(int year, int month, int day) {
      int date = (year * 100 + month) * 100 + day;
      rises |= last >= 0 && date > last;
      falls |= date < last;
      last = date;
    }

    boolean isSorted() {
      return !(rises && falls);
    }
  }

  final ConventionVote<DayOrder> orders =
      new ConventionVote<>(DayOrder.DAY_FIRST, DayOrder.MONTH_FIRST);
  private long count;
  private int firstYear;
  private boolean hasShortYear;
  private boolean hasShortYearOver50;
  private boolean hasDots;
  private long buddhistYears;

  // Of the texts that are three numbers of two digits: how many fit each place for the year, and a
  // bit for each value of their first and last fields.
  private long eitherEnd;
  private long onlyYearFirst;
  private long onlyYearLast;
  private long firstFields;
  private long lastFields;
  private boolean areAllMonthEnds = true;
  private final Sequence asYearFirst = new Sequence();
  private final Sequence asYearLast = new Sequence();

  // Of the stored dates, for as long as each could have its day and month swapped.
  private long storedDates;
  private boolean hasLateStoredDay;
  private final LongSummaryStatistics asStored = new LongSummaryStatistics();
  private final LongSummaryStatistics swapped = new LongSummaryStatistics();
  private boolean differsIfSwapped;

  void countStored(long millis) {
    count++;
    countYear((int) DateConverter.year(millis));
    if (storedDates++ < STORED_DAYS_CHECKED && !hasLateStoredDay) {
      LocalDate day = LocalDate.ofEpochDay(Math.floorDiv(millis, CellText.DAY_MILLIS));
      hasLateStoredDay = day.getDayOfMonth() > MONTHS;
      if (!hasLateStoredDay) {
        LocalDate other = LocalDate.of(day.getYear(), day.getDayOfMonth(), day.getMonthValue());
        asStored.accept(day.toEpochDay());
        swapped.accept(other.toEpochDay());
        differsIfSwapped |= !other.equals(day);
      }
    }
  }

  void countPlain(long millis) {
    count++;
    if (firstYear == 0) {
      countYear(LocalDate.ofEpochDay(millis / CellText.DAY_MILLIS).getYear());
    }
  }

  void countText(DateText date, String text) {
    if (count == 0) {
      hasDots = date.isNumeric() && text.indexOf('.') > 0 && text.indexOf('.') <= 2;
    }
    count(order(date));
    if (date.hasShortYear()) {
      countShortYear(date);
    } else {
      countYear(date.year(0));
    }
  }

  /** Null for a date whose year is counted too, or is read by the dates around it. */
  static @Nullable Repeat repeat(DateText date) {
    return date.hasShortYear() || YearStyle.isBuddhist(date.year(0)) ? null : order(date);
  }

  void count(Repeat date) {
    count++;
    if (date == Repeat.AMBIGUOUS_DATE) {
      orders.countAmbiguous();
    } else if (date != Repeat.DATE) {
      orders.countOnly(date == Repeat.DAY_FIRST_DATE ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST);
    }
  }

  private static Repeat order(DateText date) {
    boolean dayFirst = date.allows(DayOrder.DAY_FIRST);
    if (dayFirst == date.allows(DayOrder.MONTH_FIRST)) {
      return date.isAmbiguous() ? Repeat.AMBIGUOUS_DATE : Repeat.DATE;
    }
    return dayFirst ? Repeat.DAY_FIRST_DATE : Repeat.MONTH_FIRST_DATE;
  }

  /** The year of the first date that has a full one, or 0. */
  int firstYear() {
    return firstYear;
  }

  boolean hasShortYear() {
    return hasShortYear;
  }

  /** Whether they are written 31.03.2025, as mostly where the comma is the decimal mark. */
  boolean hasDots() {
    return hasDots;
  }

  /**
   * Whether Excel seems to have read day and month the wrong way round: the dates that fit either
   * order are all stored, and the others all text. Stored dates that lie close together, and that
   * swapping would scatter, are taken as right.
   */
  boolean looksSwapped() {
    boolean areClose =
        (asStored.getMax() - asStored.getMin()) * 2 < swapped.getMax() - swapped.getMin();
    return storedDates > 1
        && !hasLateStoredDay
        && differsIfSwapped
        && !areClose
        && orders.hasEvidence()
        && !orders.hasAmbiguous();
  }

  YearStyle years(String header, @Nullable Locale locale) {
    boolean isThai =
        hasShortYearOver50
            && (locale != null ? locale.getLanguage().equals("th") : THAI.matcher(header).find());
    if (isThai || ConventionVote.isNineInTen(buddhistYears, count)) {
      return YearStyle.BUDDHIST;
    }
    long shortDates = eitherEnd + onlyYearFirst;
    if (!ConventionVote.isNineInTen(shortDates, shortDates + onlyYearLast)) {
      return YearStyle.USUAL;
    }
    if (onlyYearFirst > 1 && onlyYearFirst * 4 >= shortDates) {
      return YearStyle.FIRST;
    }
    if (locale != null) {
      return DayOrder.of(locale) == null ? YearStyle.FIRST : YearStyle.USUAL;
    }
    // A column's days vary more than its years. A first field of 12 or less may be a month, and
    // month ends have few days in any number of years. So has a series of each month's 15th, but
    // that is in order only with its years last.
    boolean seemsFirst =
        spread(lastFields) > spread(firstFields)
            && !(asYearLast.isSorted() && !asYearFirst.isSorted())
            && Long.numberOfTrailingZeros(firstFields) > MONTHS
            && !areAllMonthEnds;
    if (EAST_ASIAN.matcher(header).find()) {
      return spread(lastFields) >= spread(firstFields) ? YearStyle.FIRST : YearStyle.UNCLEAR;
    }
    if (!seemsFirst) {
      return YearStyle.USUAL;
    }
    boolean isConvincing =
        spread(firstFields) <= 1
            && Long.bitCount(lastFields) >= CONVINCING_DAYS
            && spread(lastFields) > 2 * CONVINCING_DAYS;
    return isConvincing ? YearStyle.FIRST : YearStyle.UNCLEAR;
  }

  private void countYear(int year) {
    buddhistYears += YearStyle.isBuddhist(year) ? 1 : 0;
    if (firstYear == 0 && DateConverter.isLikely(year)) {
      firstYear = year;
    }
  }

  private void countShortYear(DateText date) {
    hasShortYear = true;
    hasShortYearOver50 |= date.year(DateText.USUAL_YEAR) < DateText.USUAL_YEAR;
    if (date.isOnlyYearFirst()) {
      onlyYearFirst++;
    } else if (date.mayBeYearFirst()) {
      eitherEnd++;
      asYearFirst.add(date.field(0), date.field(1), date.field(2));
      asYearLast.add(date.field(2), date.field(1), date.field(0));
      firstFields |= 1L << date.field(0);
      lastFields |= 1L << date.field(2);
      areAllMonthEnds &= date.field(0) >= Month.of(date.field(1)).minLength();
    } else if (date.isNumeric()) {
      onlyYearLast++;
    }
  }

  /** The distance between the lowest and the highest bit. */
  private static int spread(long values) {
    return Long.SIZE - 1 - Long.numberOfLeadingZeros(values) - Long.numberOfTrailingZeros(values);
  }
}
