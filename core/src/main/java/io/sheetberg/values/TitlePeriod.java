package io.sheetberg.values;

import com.google.common.base.CharMatcher;
import io.sheetberg.values.PeriodName.Conventions;
import io.sheetberg.values.PeriodName.Located;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The period that the lines above a table say it reports on. Those lines hold other dates too, so
 * the words before each date decide whether it counts.
 *
 * @param line the line that states it, as written
 * @param isIntroduced whether words such as "as at" or "month ended" lead up to it
 */
public record TitlePeriod(Period period, String line, boolean isIntroduced) {

  /** A longer line is prose, whose dates may be about anything. */
  private static final int LONGEST_TITLE = 240;

  private static final int EARLIEST_BARE_YEAR = 1990;
  private static final String FILLER = "(?:\\W|\\b(?:the|of|on|from|is|[a-z]{3,6}day)\\b){0,12}$";
  private static final String ENDED = "\\W{1,3}(?:end(?:ed|ing)?|to)(?: date)?";
  private static final Pattern INTRODUCTION =
      Pattern.compile(
          "\\b(?:(?<month>(?<!\\d )month(?:%1$s)?|monat|mois|mes|maand)".formatted(ENDED)
              + "|(?<quarter>(?:quarter|(?:3|three) months)%1$s)".formatted(ENDED)
              + "|(?<year>(?:year|fy|(?:12|twelve) months)%1$s|fye)".formatted(ENDED)
              + "|(?:period|week|weeks|months|day)%1$s".formatted(ENDED)
              + "|as (?:at|of|on)|for|during|period|quarter|year|week commencing|w/[ec]|ytd|between"
              + "|(?:reporting|balance|statement|valuation|position|snapshot|closing|period) date"
              + "|date range|stichtag|zeitraum|fur|periode|periodo|okres|stan na|donem)"
              + FILLER);
  private static final Pattern RUN_DATE =
      Pattern.compile(
          "\\b(?:print(?:ed)?|run|ran|generated|created|creation|export(?:ed)?|extract(?:ed)?"
              + "|download(?:ed)?|published|publication|released?|issued?|prepared|produced"
              + "|updated?|revised|modified|refreshed|retrieved|submitted|approved|sent|saved"
              + "|today|(?:aus)?gedruckt|erstellt|exportiert|druckdatum|erstell(?:ungs)?datum"
              + "|imprime|impression|edite|edition|genere|impreso|impresion|generado|emitido"
              + "|emision|impresso|gerado|emissao|stampato|stampa|afgedrukt|aangemaakt|utskriven"
              + "|wydrukowano|wydruku)\\b");
  private static final Pattern RUN_DATE_OPENS =
      Pattern.compile(
          "(?:^|[-:;,(.])\\W*(?:(?:last|next|first|date|report|data|of|fecha|de?|di)\\W+){0,3}$");
  private static final Pattern ANOTHER_SUBJECT =
      Pattern.compile(
          "(?:\\b(?:vs|versus|against|compared|comparative|since|prior|previous|last (?:year|month)"
              + "|base|act|regulations?|census|due|deadline|expires?|established|est|founded"
              + "|copyright|form|rev|version|iso|sic|source|sources|tel|phone|box|suite|no|code)\\b|©)"
              + "(?:\\W|\\b(?:to|with|the|year|month|period|date|by|on|for)\\b){0,12}$");
  private static final Pattern ANOTHER_SUBJECT_AFTER =
      Pattern.compile(
          "\\W{0,3}(?:prices|dollars|census|edition|100\\b|\\d{3}"
              + "|(?:\\w+ ){1,2}(?:street|road|avenue|st|rd|ave|drive|way|blvd)\\b)");
  private static final Pattern NOTE = Pattern.compile("\\W*(?:notes?|sources?|nb)\\b");
  private static final Pattern TIME_OF_DAY = Pattern.compile("\\d\\d?:\\d\\d");
  private static final String NO_MONTH = "(?:1[3-9]|2\\d|3[01])";
  private static final Pattern TELLING_DAY =
      Pattern.compile(
          "(?<![\\d.]|\\d-)(?:(?<dayFirst>%1$s)[-.]\\d\\d?|\\d\\d?[-.]%1$s)[-.]\\d{4}"
              .formatted(NO_MONTH));
  private static final Pattern WITHIN_A_RANGE =
      Pattern.compile("[-_ :]*(?:(?:to|thru|through|until|bis)(?: date)?)?[-_ :]*");
  private static final Pattern WITHIN_A_DATE = Pattern.compile("[-_ :,'(]*(?:of )?");
  private static final Pattern PLAIN_NUMBERS =
      Pattern.compile("\\d{4}(?:[- ]+\\d\\d(?:\\d\\d)?)?|\\d+[-.]\\d+[-.]\\d+.*");
  private static final Pattern PERIOD_BEFORE_A_DAY =
      Pattern.compile("(?i)period(?=\\W{1,3}\\d\\d?(?:[-./]\\d|\\W?[a-z]))");
  private static final Pattern SLASH = Pattern.compile("(?<=\\d)/(?=\\w)|(?<=\\w)/(?=\\d)");
  private static final CharMatcher LETTER = CharMatcher.inRange('a', 'z');

  /**
   * Null if the lines state no period, or several that lie apart.
   *
   * @param lines a labelled value is written {@code label: value}
   * @param ofNames the period of the file's names, which gives a bare month its year
   * @param shortSpan whether {@code 2011-12} is a month or a fiscal year
   */
  public static @Nullable TitlePeriod of(
      List<String> lines,
      @Nullable Period ofNames,
      Period.@Nullable Kind shortSpan,
      @Nullable DayOrder order) {
    Conventions conventions =
        new Conventions(shortSpan == null ? Period.Kind.MONTH : shortSpan, order, true);
    TitlePeriod found = choose(stated(lines, ofNames, conventions));
    if (ofNames == null && found != null && found.period.kind() == Period.Kind.YEAR) {
      // "Year: 2025" completes "Month: March".
      return choose(stated(lines, found.period, conventions));
    }
    return found;
  }

  /** Whether it lies outside the period of a file's names. A week's name gives its Sunday. */
  public boolean contradicts(Period ofNames) {
    boolean isInThatWeek =
        period.kind() == Period.Kind.DAY
            && ofNames.equals(Period.day(period.start().with(DayOfWeek.SUNDAY)));
    return !ofNames.overlaps(period) && !isInThatWeek;
  }

  private static @Nullable TitlePeriod choose(List<TitlePeriod> all) {
    List<TitlePeriod> introduced = all.stream().filter(TitlePeriod::isIntroduced).toList();
    TitlePeriod finest = finest(introduced.isEmpty() ? all : introduced);
    if (finest == null || finest.period.kind().compareTo(Period.Kind.MONTH) <= 0) {
      return finest;
    }
    TitlePeriod inside =
        finest(all.stream().filter(o -> finest.period.encloses(o.period)).toList());
    return inside == null ? finest : inside;
  }

  private static @Nullable TitlePeriod finest(List<TitlePeriod> all) {
    return all.stream()
        .min(Comparator.comparing(each -> each.period.kind()))
        .filter(finest -> all.stream().allMatch(other -> other.period.overlaps(finest.period)))
        .orElse(null);
  }

  private static List<TitlePeriod> stated(
      List<String> lines, @Nullable Period around, Conventions conventions) {
    List<TitlePeriod> stated = new ArrayList<>();
    for (String line : lines) {
      String text = CharMatcher.whitespace().trimAndCollapseFrom(line, ' ');
      if (text.length() > LONGEST_TITLE) {
        continue;
      }
      String dashed = SLASH.matcher(TitleSpelling.usual(text)).replaceAll("-");
      PeriodName name = PeriodName.of(PERIOD_BEFORE_A_DAY.matcher(dashed).replaceAll("for"));
      List<Located> found = NOTE.matcher(name.text()).lookingAt() ? List.of() : name.found();
      int first = 0;
      for (int last = 0; last < found.size(); last++) {
        if (last + 1 == found.size()
            || !belongTogether(name, found.get(last), found.get(last + 1))) {
          TitlePeriod one = read(new Phrase(name, first, last), text, around, conventions);
          if (one != null) {
            stated.add(one);
          }
          first = last + 1;
        }
      }
    }
    return stated;
  }

  /** Mentions that make one period, such as "Q1 2025" or "1 March to 31 March 2025". */
  private record Phrase(PeriodName name, int first, int last) {
    String before() {
      int from = first == 0 ? 0 : name.found().get(first - 1).end();
      return name.text().substring(from, name.found().get(first).start());
    }

    String text() {
      return name.text().substring(name.found().get(first).start(), name.found().get(last).end());
    }

    String after() {
      return name.text().substring(name.found().get(last).end());
    }

    boolean isJust(Class<? extends PeriodMention> kind) {
      return first == last && kind.isInstance(name.found().get(first).mention());
    }
  }

  private static boolean belongTogether(PeriodName name, Located first, Located second) {
    String between = name.text().substring(first.end(), second.start());
    boolean needsYear = first.mention().needsYear() || second.mention().needsYear();
    return WITHIN_A_RANGE.matcher(between).matches()
        || (needsYear && WITHIN_A_DATE.matcher(between).matches());
  }

  private static @Nullable TitlePeriod read(
      Phrase phrase, String line, @Nullable Period around, Conventions conventions) {
    PeriodName alone = PeriodName.of(phrase.text().replace(':', ' ').replace("to date", "to"));
    Period period = alone.period(around, withOrderOf(phrase, conventions));
    String before = phrase.before();
    if (period == null
        || ANOTHER_SUBJECT.matcher(before).find()
        || (around == null && isMonthAndDay(phrase))) {
      return null;
    }
    Matcher introduction = INTRODUCTION.matcher(before);
    boolean isIntroduced = introduction.find();
    if (isRunDate(before, isIntroduced ? introduction.start() : -1, period)) {
      return null;
    }
    if (isIntroduced) {
      return new TitlePeriod(widened(period, introduction), line, true);
    }
    return standsAlone(phrase, period) ? new TitlePeriod(period, line, false) : null;
  }

  /** In "01/03/2025 to 31/03/2025", the second day shows how to read the first. */
  private static Conventions withOrderOf(Phrase phrase, Conventions conventions) {
    Matcher day = TELLING_DAY.matcher(phrase.text());
    if (!day.find()) {
      return conventions;
    }
    DayOrder order = day.group("dayFirst") != null ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    return new Conventions(conventions.shortSpan(), order, conventions.refinesFiscalYear());
  }

  /** "March 31" is a day, and "Mar-31" a month. */
  private static boolean isMonthAndDay(Phrase phrase) {
    return phrase.isJust(PeriodMention.MonthAndNumber.class) && phrase.text().contains(" ");
  }

  /**
   * "Printed on 9 March 2025" and "Published: April 2025" are run dates. "Invoices issued in March
   * 2025" and "Prepared for the month of March 2025" are not.
   *
   * @param introduction where the words that introduce a period start, or -1
   */
  private static boolean isRunDate(String before, int introduction, Period period) {
    Matcher word = RUN_DATE.matcher(before);
    while (word.find()) {
      boolean opens = RUN_DATE_OPENS.matcher(before.substring(0, word.start())).find();
      boolean isOverruled =
          introduction >= word.end()
              && !(opens && before.substring(word.end()).strip().startsWith("as "));
      if (!isOverruled && (opens || period.kind() == Period.Kind.DAY)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a period that no words introduce can be trusted. */
  private static boolean standsAlone(Phrase phrase, Period period) {
    String before = phrase.before().strip();
    boolean isLabelled =
        before.endsWith(":") || before.endsWith("date") || before.endsWith("dated");
    boolean hasWords = LETTER.matchesAnyOf(before) || LETTER.matchesAnyOf(phrase.after());
    if (ANOTHER_SUBJECT_AFTER.matcher(phrase.after()).lookingAt()) {
      return false;
    }
    if (period.kind() == Period.Kind.DAY && phrase.first() == phrase.last()) {
      // A date in a corner, with a time or under some other label is likely that of the printout.
      return LETTER.matchesAnyOf(before)
          && !isLabelled
          && !TIME_OF_DAY.matcher(phrase.text() + phrase.after()).find()
          && (LETTER.matchesAnyOf(phrase.text()) || PLAIN_NUMBERS.matcher(phrase.text()).matches());
    }
    if (phrase.isJust(PeriodMention.Yearless.class)) {
      // "May" and "March" are ordinary words too.
      return !hasWords || (before.endsWith("-") && phrase.after().isBlank());
    }
    return LETTER.matchesAnyOf(phrase.text())
        || phrase.first() < phrase.last()
        || (!isLabelled
            && !before.matches(".*\\d")
            && PLAIN_NUMBERS.matcher(phrase.text()).matches()
            && period.end().getYear() >= EARLIEST_BARE_YEAR);
  }

  /** "Month ended 31 January 2025" is January, and "year ended 31 March 2025" is FY2025. */
  private static Period widened(Period period, Matcher introduction) {
    if (period.kind().compareTo(Period.Kind.MONTH) > 0) {
      return period;
    }
    LocalDate end = period.end();
    boolean endsAMonth = end.getDayOfMonth() == end.lengthOfMonth();
    if (introduction.group("month") != null) {
      return Period.month(end.getYear(), end.getMonthValue());
    }
    if (introduction.group("quarter") != null && endsAMonth && end.getMonthValue() % 3 == 0) {
      return Period.quarter(end.getYear(), end.getMonthValue() / 3);
    }
    // "Year to" and "year to date" head a cumulative report, which goes by its last month or day.
    if (introduction.group("year") != null && !introduction.group("year").contains("to")) {
      return end.getMonth() == Month.DECEMBER
          ? Period.year(end.getYear())
          : Period.fiscalYear(end.getYear());
    }
    return period;
  }
}
