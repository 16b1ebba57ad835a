package io.sheetberg.values;

import static io.sheetberg.values.DateFields.MONTH_NAME;
import static io.sheetberg.values.TextCursor.isDigit;
import static io.sheetberg.values.TextCursor.isLetter;

import io.sheetberg.workbook.CellText;
import io.sheetberg.workbook.Days;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a date, with or without a time, as people type it: {@code 2025-03-12}, {@code 12/3/25},
 * {@code Wed 12th March 25}, {@code Mar 12, 2025 4:30 PM}. One instance reads many texts, one at a
 * time: call {@link #read} or {@link #find}, then ask about what it read.
 */
public final class DateText {
  /** What {@link #millis} gives for a date that does not exist. */
  public static final long NONE = Long.MIN_VALUE;

  /** The reference year when nothing says better. It gives 1950 to 2049. */
  public static final int USUAL_YEAR = 2000;

  private static final int MIN_LENGTH = 6;
  private static final int MAX_LENGTH = 80;
  private static final int FIRST_SHORT_YEAR = 60;
  private static final Vocabulary WEEKDAYS =
      new Vocabulary(
          List.of(
              "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed weds thu"
                  + " thur thurs fri sat sun montag dienstag mittwoch donnerstag freitag samstag"
                  + " sonntag lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes"
                  + " miercoles jueves viernes sabado domingo lunedi martedi mercoledi giovedi"
                  + " venerdi sabato domenica maandag dinsdag woensdag donderdag vrijdag zaterdag"
                  + " zondag mo di mi do fr sa so"));

  private final TextCursor cursor = new TextCursor();
  private final DateFields fields = new DateFields(cursor);
  private final int[] values = fields.values;
  private final int[] widths = fields.widths;
  private int year;
  private boolean shortYear;
  private int day;
  private int month;
  private boolean swappable;
  private int time;
  private @Nullable ZoneId zone;
  private boolean isOnlyYearFirst;

  /** Whether the whole text is a date, day first, month first or either way. */
  public boolean read(String text) {
    int end = CellText.trimmedEnd(text);
    if (end < MIN_LENGTH || end > MAX_LENGTH) {
      return false;
    }
    char first = text.charAt(0);
    if (!isDigit(first) && !mayEnd(text.charAt(end - 1)) && !OtherDigits.isOne(first)) {
      return false;
    }
    return readPlain(text) || (LocalDates.mayBeOne(text) && readPlain(LocalDates.respell(text)));
  }

  private boolean readPlain(String text) {
    cursor.start(text, 0);
    cursor.skipSpaces();
    if (!isDigit(cursor.peek()) && cursor.take(WEEKDAYS) != Vocabulary.ABSENT) {
      fields.separator();
    }
    int start = cursor.at;
    if (!readDate() || (widths[0] == MONTH_NAME && shortYear && cursor.peek() == ':')) {
      return widths[0] == MONTH_NAME && values[0] > 0 && readTimeBeforeYear(start);
    }
    if (!cursor.take('.') && !cursor.take('日')) {
      cursor.take('일');
    }
    cursor.skipSpaces();
    if (cursor.atEnd()) {
      return true;
    }
    skipWeekdayInBrackets();
    if (cursor.atEnd()) {
      return true;
    }
    time = TimeText.read(cursor);
    cursor.skipSpaces();
    zone = hasTime() && !cursor.atEnd() ? TimeText.region(cursor) : null;
    return hasTime() && cursor.atEnd();
  }

  private void skipWeekdayInBrackets() {
    int start = cursor.at;
    if (cursor.take('(') && cursor.take(WEEKDAYS) != Vocabulary.ABSENT && cursor.take(')')) {
      cursor.skipSpaces();
    } else {
      cursor.at = start;
    }
  }

  /** As {@link #read}, and also {@code 20250312}: for a column that is known to hold dates. */
  public boolean readExpected(String text) {
    cursor.start(text, 0);
    if (text.length() != 8 || cursor.digitsAhead() != 8) {
      return read(text);
    }
    time = TimeText.NONE;
    zone = null;
    widths[0] = 4;
    values[0] = cursor.takeDigits(4);
    values[1] = cursor.takeDigits(2);
    values[2] = cursor.takeDigits(2);
    swappable = isOnlyYearFirst = false;
    return values[0] >= 1800 && values[0] < 2200 && assign(0, 1, 2);
  }

  /** Reads the first date anywhere in the text: {@code INV004212 March 2025} has 12 March. */
  public boolean find(String text) {
    if (read(text)) {
      return true;
    }
    for (int start = 0; start + MIN_LENGTH <= text.length(); start++) {
      cursor.start(text, start);
      if (mayStart(text, start) && readDate() && !isOnlyYearFirst && standsAlone(text, start)) {
        time = TimeText.read(cursor);
        return true;
      }
    }
    return false;
  }

  /** Both orders are allowed for a text that names its month or starts with its year. */
  public boolean allows(DayOrder order) {
    return isSwapped(order) ? exists(day, month) : exists(month, day);
  }

  /** Whether the two orders give two dates, as with {@code 03/04/2025}. */
  public boolean isAmbiguous() {
    return swappable && day != month && exists(month, day) && exists(day, month);
  }

  /** Whether it is such as {@code 98/03/04}, which is a date only with its year first. */
  public boolean isOnlyYearFirst() {
    return isOnlyYearFirst;
  }

  /** Whether it is such as {@code 25/03/04}, which is a date with its year first as well. */
  public boolean mayBeYearFirst() {
    return swappable && shortYear && widths[0] == 2 && Days.exists(values[0], values[1], values[2]);
  }

  /** Whether it is three numbers that do not start with a full year. */
  public boolean isNumeric() {
    return swappable;
  }

  /** The first, second or third number as written, from 0. */
  public int field(int index) {
    return values[index];
  }

  /** Takes the first field for the year, if it {@link #mayBeYearFirst}. */
  public void putYearFirst() {
    swappable = false;
    assign(0, 1, 2);
  }

  /** Takes the year for one of the Buddhist era. */
  public void leaveBuddhistEra() {
    year -= YearStyle.BUDDHIST_OFFSET;
  }

  /** Whether a time of day is written, even midnight. */
  public boolean hasTime() {
    return time != TimeText.NONE;
  }

  /** Whether the year has two digits, so that the result depends on the reference year. */
  public boolean hasShortYear() {
    return shortYear;
  }

  /** The year, with a short one put in the century that brings it nearest the reference year. */
  public int year(int referenceYear) {
    return shortYear ? nearestYear(year, referenceYear) : year;
  }

  /** Milliseconds from 1970, in UTC if an offset is written; or {@link #NONE}. */
  public long millis(DayOrder order, int referenceYear) {
    int fullYear = year(referenceYear);
    int monthOfYear = isSwapped(order) ? day : month;
    int dayOfMonth = isSwapped(order) ? month : day;
    if (!Days.exists(fullYear, monthOfYear, dayOfMonth)) {
      return NONE;
    }
    long millis = Days.millis(fullYear, monthOfYear, dayOfMonth) + (hasTime() ? time : 0);
    return zone == null ? millis : TimeText.inUtc(millis, zone);
  }

  public static int nearestYear(int twoDigits, int referenceYear) {
    int earliest = referenceYear - 50;
    return earliest + Math.floorMod(twoDigits - earliest, 100);
  }

  private boolean exists(int monthOfYear, int dayOfMonth) {
    // A Buddhist year has the leap day of the year that it stands for.
    return Days.exists(
        YearStyle.isBuddhist(year) ? year - YearStyle.BUDDHIST_OFFSET : year,
        monthOfYear,
        dayOfMonth);
  }

  private boolean isSwapped(DayOrder order) {
    return swappable && order == DayOrder.MONTH_FIRST;
  }

  /** A date ends in a digit, a dot, a bracket, AM, PM, Uhr, a zone or an East Asian unit. */
  private static boolean mayEnd(char c) {
    return isDigit(c) || (c | 0x20) == 'm' || ".)rZCKT日일分秒".indexOf(c) >= 0;
  }

  /**
   * Whether a date can start here. Its day may be joined to the end of a code, as in {@code
   * INV004212 March}, but may not be cut from a year or a short number.
   */
  private static boolean mayStart(String text, int start) {
    char c = text.charAt(start);
    if (!isDigit(c)) {
      return isLetter(c) && (start == 0 || !isLetter(text.charAt(start - 1)));
    }
    int before = 0;
    while (before < 3 && before < start && isDigit(text.charAt(start - before - 1))) {
      before++;
    }
    return before == 0
        || before == 3
        || (before < start && isLetter(text.charAt(start - before - 1)));
  }

  private boolean standsAlone(String text, int start) {
    boolean glued = start > 0 && isDigit(text.charAt(start - 1));
    boolean yearIsHour = shortYear && cursor.peek() == ':' && isDigit(cursor.peek(1));
    return !yearIsHour && (!glued || (widths[0] <= 2 && (widths[1] == MONTH_NAME || !shortYear)));
  }

  /** Unix and Java write the year last: {@code Mar 4 12:38:00 PST 2025}. */
  private boolean readTimeBeforeYear(int start) {
    cursor.at = start;
    swappable = isOnlyYearFirst = false;
    if (!fields.read(0) || fields.separator() != ' ' || !fields.read(1) || !fields.isDay(1)) {
      return false;
    }
    time = TimeText.read(cursor);
    cursor.skipSpaces();
    boolean hasYear = hasTime() && cursor.digitsAhead() == 4 && fields.read(2);
    cursor.skipSpaces();
    return hasYear && cursor.atEnd() && assign(2, 0, 1);
  }

  private boolean readDate() {
    time = TimeText.NONE;
    zone = null;
    if (!fields.read(0)) {
      return false;
    }
    char first = fields.separator();
    if (!fields.read(1)) {
      return false;
    }
    char second = fields.separator();
    if (!fields.read(2)) {
      return false;
    }
    swappable = isOnlyYearFirst = false;
    if (first == '年' || second == '月') {
      return first == '年' && second == '月' && fields.isDay(1) && fields.isDay(2) && assign(0, 1, 2);
    }
    if (widths[0] == MONTH_NAME) {
      return fields.isDay(1) && assign(2, 0, 1);
    }
    if (widths[1] == MONTH_NAME) {
      return widths[0] == 4
          ? fields.isDay(2) && assign(0, 1, 2)
          : fields.isDay(0) && assign(2, 1, 0);
    }
    return first == second && fields.isDay(1) && assignNumeric(first);
  }

  private boolean assignNumeric(char separator) {
    if (separator == ',') {
      return false;
    }
    if (widths[0] == 4) {
      return fields.isDay(2) && assign(0, 1, 2);
    }
    // Smaller numbers are likelier to be a mistyped day, and with other marks it may be a code.
    isOnlyYearFirst =
        separator == '/'
            && widths[0] == 2
            && widths[2] == 2
            && (values[0] >= FIRST_SHORT_YEAR || values[0] == 0)
            && values[0] + values[2] > 0;
    if (isOnlyYearFirst) {
      return assign(0, 1, 2);
    }
    swappable = true;
    return fields.isDay(0) && (separator != ' ' || widths[2] == 4) && assign(2, 1, 0);
  }

  private boolean assign(int yearField, int monthField, int dayField) {
    year = values[yearField];
    month = values[monthField];
    day = values[dayField];
    shortYear = widths[yearField] == 2;
    return (shortYear || (widths[yearField] == 4 && year >= 1000))
        && (exists(month, day) || (swappable && exists(day, month)));
  }
}
