package io.sheetberg.values;

import io.sheetberg.values.PeriodMention.Complete;
import io.sheetberg.values.PeriodMention.EitherDay;
import io.sheetberg.values.PeriodMention.MonthAndNumber;
import io.sheetberg.values.PeriodMention.MonthOrSpan;
import io.sheetberg.values.PeriodMention.Yearless;
import io.sheetberg.workbook.Days;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways in which names spell periods, for text that {@link PeriodName#fold} has folded. */
final class PeriodPatterns {
  /** A pattern and its meaning, which is null for a match that is no period after all. */
  record Spelling(Pattern pattern, Function<MatchResult, @Nullable PeriodMention> meaning) {}

  /** What may stand between the words of a period. */
  static final String GAP = "[-_ .,'\u200B]{0,3}";

  private static final String YEAR = "(19\\d\\d|20[0-5]\\d)";
  private static final String ANY_YEAR = "(19\\d\\d|20[0-5]\\d|\\d\\d)";
  private static final String MONTH =
      "(?<![a-z])(?=[adefgjlmnos][a-z]{2})("
          + String.join(" ", Months.NAMES).replace(' ', '|')
          + ")(?![a-z])";
  private static final String DAY = "(\\d\\d?)(?:st|nd|rd|th)?";
  private static final String FISCAL = "(?:(?<!i)fye?|(?:fiscal|financial)" + GAP + "year)";
  private static final String QUARTER = "(?:quarter|quartal|qtr|q)";
  private static final String TIME =
      "(?:[-_ t]?(?!20\\d\\d[-_.]\\d)[0-2]\\d[-_.:h]?[0-5]\\d(?:[-_.:]?[0-5]\\d)?z?)?";
  // A number that counts something is not a day: "Table 1 March 2025", "P1 March 2025".
  private static final String NOT_A_COUNTER =
      "(?=\\d)(?<!(?:table|tab|figure|fig|part|no|store|branch|shop|site|unit|region|zone|team|ward|form"
          + "|level|grade|phase|top|age|ages|aged|rows|pages)[-_ .]?)(?<!\\d\\.)(?<!(?:^|[^a-z])[a-z])";
  // An identifier is not a year: "Store 2019". In "Sales by store 2019" it is a year.
  private static final String NOT_AN_ID =
      "(?=\\d{4})(?<!(?:(?:^|[^a-z])(?:no|id|ref|po)|#|^(?:store|branch|shop|room|unit))[-_ .]?)"
          // Between two single letters, it is part of a code.
          + "(?!(?<=(?:^|[^a-z])[a-z])\\d{4}[a-z](?![a-z\\d]))";

  /** The only spelling without a digit. */
  static final Spelling BARE_MONTH =
      spelling(MONTH, m -> new Yearless(Period.Kind.MONTH, number(m, 1), 1));

  /** Tried in this order, the fullest first. Text that one has matched is hidden from the rest. */
  static final List<Spelling> ALL =
      List.of(
          spelling(YEAR + "([-_. ]?)(\\d\\d)\\2(\\d\\d)" + TIME, m -> day(m, 1, 3, 4)),
          spelling(YEAR + "([-_.])(\\d\\d?)\\2(\\d\\d?)", m -> day(m, 1, 3, 4)),
          spelling(
              "(?<![a-z])(?:week|wk|kw|w(?=\\d\\d))" + GAP + "(\\d\\d?)",
              m -> new PeriodMention.Week(number(m, 1))),
          spelling("(?<![a-z])period" + GAP + "\\d\\d?", m -> new Complete(null)),
          spelling("(?<![a-z])h([12])(?![a-z])", m -> new PeriodMention.Half(number(m, 1))),
          spelling(FISCAL + GAP + ANY_YEAR + "[-_/ ]?" + ANY_YEAR, PeriodPatterns::fiscalSpan),
          spelling(FISCAL + GAP + ANY_YEAR, m -> new Complete(Period.fiscalYear(year(m, 1)))),
          spelling(
              NOT_A_COUNTER + "(\\d\\d?)([-_.])(\\d\\d?)\\2" + YEAR, PeriodPatterns::eitherDay),
          spelling("(\\d\\d)( ?)(\\d\\d)\\2" + YEAR, PeriodPatterns::eitherDay),
          spelling(YEAR + "(?:[-_/ ]| - )?" + ANY_YEAR, PeriodPatterns::span),
          spelling(YEAR + GAP + "fy(?![a-z])", m -> new Complete(Period.fiscalYear(year(m, 1)))),
          spelling(NOT_A_COUNTER + "(\\d\\d)([-_.])(\\d\\d)\\2(\\d\\d)", PeriodPatterns::eitherDay),
          spelling("(?<![a-z])" + QUARTER + GAP + "([1-4])[-_ ']?(\\d\\d)", m -> quarter(m, 2, 1)),
          spelling("([1-4])q(\\d\\d)", m -> quarter(m, 2, 1)),
          spelling("(\\d\\d)q([1-4])", m -> quarter(m, 1, 2)),
          spelling("(?<![a-z])" + QUARTER + GAP + "([1-4])", PeriodPatterns::bareQuarter),
          spelling(
              "([1-4])(?:st|nd|rd|th)?" + GAP + QUARTER + "(?![a-z])", PeriodPatterns::bareQuarter),
          spelling(YEAR + "[-_.]?(\\d\\d)" + GAP + MONTH, PeriodPatterns::doubledMonth),
          spelling(
              NOT_A_COUNTER
                  + "(?<![a-z]{3}-?(?=\\d\\d[-_ ][a-z]{3,9}-?\\d\\d(?!\\d)))"
                  + DAY
                  + "(?:\\.? |[-_.]| of )?"
                  + MONTH
                  + GAP
                  + ANY_YEAR,
              m -> day(m, 3, 2, 1)),
          spelling(MONTH + GAP + DAY + "[-_ .,]{1,2}" + YEAR, m -> day(m, 3, 1, 2)),
          spelling(MONTH + GAP + YEAR, m -> month(m, 2, 1)),
          spelling(YEAR + "([-_. ]?)" + MONTH + "\\2" + DAY, m -> day(m, 1, 3, 4)),
          spelling(MONTH + GAP + "(\\d\\d)(?!st|nd|rd|th)", PeriodPatterns::monthAndNumber),
          spelling(YEAR + "(?:[-_.]m?|m| (?=0|\\d\\d$))(\\d\\d)", m -> month(m, 1, 2)),
          spelling(NOT_AN_ID + YEAR + "(\\d\\d)", m -> month(m, 1, 2)),
          spelling(YEAR + "[-.m](\\d)", m -> month(m, 1, 2)),
          spelling(NOT_A_COUNTER + "(\\d\\d)[-_.]?" + YEAR, m -> month(m, 2, 1)),
          spelling(NOT_A_COUNTER + "(0\\d|^\\d\\d|\\d(?=[-.]))[-. ]" + YEAR, m -> month(m, 2, 1)),
          spelling(NOT_A_COUNTER + "(\\d\\d?)" + GAP + MONTH, PeriodPatterns::numberedMonth),
          spelling(NOT_A_COUNTER + DAY + "[-_ ]?" + MONTH, m -> bareDay(m, 2, 1)),
          spelling(MONTH + " ?" + DAY, m -> bareDay(m, 1, 2)),
          BARE_MONTH,
          spelling(NOT_A_COUNTER + "(1[3-9]|[23]\\d)[-_](\\d\\d)", PeriodPatterns::fiscalSpan),
          spelling(NOT_AN_ID + YEAR, m -> new Complete(Period.year(year(m, 1)))));

  private PeriodPatterns() {}

  /** No spelling starts or ends inside a number. */
  private static Spelling spelling(
      String regex, Function<MatchResult, @Nullable PeriodMention> meaning) {
    String edge = "(?!(?<=\\d)\\d)";
    return new Spelling(Pattern.compile(edge + regex + edge), meaning);
  }

  private static @Nullable PeriodMention day(MatchResult match, int year, int month, int day) {
    Period period = day(year(match, year), number(match, month), number(match, day));
    return period == null ? null : new Complete(period);
  }

  private static @Nullable Period day(int year, int month, int day) {
    return Days.exists(year, month, day) ? Period.day(LocalDate.of(year, month, day)) : null;
  }

  private static @Nullable PeriodMention eitherDay(MatchResult match) {
    Period dayFirst = day(year(match, 4), number(match, 3), number(match, 1));
    Period monthFirst = day(year(match, 4), number(match, 1), number(match, 3));
    if (dayFirst == null) {
      return monthFirst == null ? null : new Complete(monthFirst);
    }
    return monthFirst == null || monthFirst.equals(dayFirst)
        ? new Complete(dayFirst)
        : new EitherDay(dayFirst, monthFirst);
  }

  private static PeriodMention bareDay(MatchResult match, int month, int day) {
    boolean isDay = Days.exists(DateText.USUAL_YEAR, number(match, month), number(match, day));
    return isDay
        ? new Yearless(Period.Kind.DAY, number(match, month), number(match, day))
        : new Yearless(Period.Kind.MONTH, number(match, month), 1);
  }

  private static @Nullable PeriodMention month(MatchResult match, int year, int month) {
    int number = number(match, month);
    return number >= 1 && number <= 12
        ? new Complete(Period.month(year(match, year), number))
        : null;
  }

  /** {@code 2025-03 March}. */
  private static @Nullable PeriodMention doubledMonth(MatchResult match) {
    return number(match, 2) == number(match, 3) ? month(match, 1, 2) : null;
  }

  /** {@code 03 March}, or {@code 09 - December}, where the number only sorts the files. */
  private static @Nullable PeriodMention numberedMonth(MatchResult match) {
    boolean apart = match.start(2) - match.end(1) > 2 && number(match, 1) <= 12;
    return apart || number(match, 1) == number(match, 2)
        ? new Yearless(Period.Kind.MONTH, number(match, 2), 1)
        : null;
  }

  private static PeriodMention monthAndNumber(MatchResult match) {
    return new MonthAndNumber(number(match, 1), number(match, 2));
  }

  private static PeriodMention quarter(MatchResult match, int year, int quarter) {
    return new Complete(Period.quarter(year(match, year), number(match, quarter)));
  }

  private static PeriodMention bareQuarter(MatchResult match) {
    return new Yearless(Period.Kind.QUARTER, number(match, 1) * 3 - 2, 1);
  }

  private static @Nullable PeriodMention span(MatchResult match) {
    PeriodMention span = fiscalSpan(match);
    boolean alsoMonth = number(match, 2) >= 1 && number(match, 2) <= 12;
    return span != null && alsoMonth ? new MonthOrSpan(year(match, 1)) : span;
  }

  private static @Nullable PeriodMention fiscalSpan(MatchResult match) {
    int end = year(match, 1) + 1;
    boolean follows = number(match, 2) == end || number(match, 2) == end % 100;
    return follows ? new Complete(Period.fiscalYear(end)) : null;
  }

  private static int year(MatchResult match, int group) {
    int year = number(match, group);
    return year < 100 ? DateText.nearestYear(year, DateText.USUAL_YEAR) : year;
  }

  /** A group's digits, or the number of the month that it names. */
  private static int number(MatchResult match, int group) {
    String text = match.group(group);
    return TextCursor.isDigit(text.charAt(0))
        ? Integer.parseInt(text)
        : Months.ALL.group(text, 0, text.length()) + 1;
  }
}
