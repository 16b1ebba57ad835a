package io.sheetberg.values;

import com.google.common.base.CharMatcher;
import java.text.Normalizer;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The name of one folder, file or sheet, taken apart into its periods and the rest.
 *
 * @param text the folded name
 * @param found its periods from left to right
 * @param rest the folded name with the periods blanked out
 */
record PeriodName(String text, List<Located> found, String rest) {
  record Located(PeriodMention mention, int start, int end) {}

  /**
   * How to read what a name leaves open.
   *
   * @param shortSpan whether {@code 2011-12} is a month or a fiscal year
   * @param refinesFiscalYear whether a month in an outer name may stand in for a fiscal year
   */
  record Conventions(Period.Kind shortSpan, @Nullable DayOrder order, boolean refinesFiscalYear) {}

  // A zero-width space, put before "Jan" in "SalesJan25" so that patterns see a word start there.
  // Names.words drops it again.
  private static final String WORD_BREAK = "\u200B";
  private static final String TAKEN = "|";
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");
  private static final Pattern ACCENT = Pattern.compile("(?<=[a-z])\\p{M}+");
  private static final Pattern GLUED =
      Pattern.compile(
          "(?<=[a-z]{2})(?<!gram|myan|wei|ku|tro|dis|co|fa|re|se)(?=q[1-4]"
              + "|(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec)\\d\\d)"
              + "|(?<=[a-z]{2})(?=(?:january|february|march|april|june|july|august|september"
              + "|october|november|december)[-_ ]?\\d\\d)");
  private static final Pattern LEAD_IN =
      Pattern.compile(
          "(?<![a-z])(?:(?:as|at|of|for|from|to|in|on|ending|ended|year|yr|cy|month|dt|date)"
              + "[-_ .=\u200B]{0,3}){1,4}(?=\\|)");
  private static final Pattern RANGE = Pattern.compile("[-_ ]*(?:to|thru|through|until)?[-_ ]*");
  private static final Pattern BARE_NUMBER = Pattern.compile("(?:month=|day=)?(\\d\\d?)");

  /** Trying every spelling is slow, and the names of folders and sheets come again and again. */
  private static final Memo<PeriodName> RECENT = new Memo<>(PeriodName::parse);

  static PeriodName of(String name) {
    return RECENT.apply(name);
  }

  private static PeriodName parse(String name) {
    String text = fold(name);
    StringBuilder rest = new StringBuilder(text);
    List<Located> found = new ArrayList<>();
    for (PeriodPatterns.Spelling spelling : PeriodPatterns.ALL) {
      if (!spelling.equals(PeriodPatterns.BARE_MONTH) && DIGIT.matchesNoneOf(rest)) {
        continue;
      }
      Matcher matcher = spelling.pattern().matcher(rest);
      for (int from = 0; from < text.length() && matcher.find(from); from = matcher.start() + 1) {
        PeriodMention mention = spelling.meaning().apply(matcher);
        if (mention != null) {
          found.add(new Located(mention, matcher.start(), matcher.end()));
          rest.replace(
              matcher.start(), matcher.end(), TAKEN.repeat(matcher.end() - matcher.start()));
        }
      }
    }
    found.sort(Comparator.comparingInt(Located::start));
    return new PeriodName(text, List.copyOf(found), LEAD_IN.matcher(rest).replaceAll(TAKEN));
  }

  /** The names of a path, in which a bare number after a year is a month, and after that a day. */
  static List<PeriodName> ofPath(List<String> names) {
    List<PeriodName> parts = new ArrayList<>();
    Period above = null;
    for (String name : names) {
      Period numberedBelow = above == null ? null : numberedBelow(above, name);
      parts.add(
          numberedBelow == null
              ? of(name)
              : new PeriodName(
                  name, List.of(new Located(new PeriodMention.Complete(numberedBelow), 0, 0)), ""));
      above =
          parts.get(parts.size() - 1).found.isEmpty()
              ? null
              : resolve(parts, new Conventions(Period.Kind.MONTH, null, true));
    }
    return parts;
  }

  /**
   * The period of the last name, else of those before it; the finer where one is inside another.
   */
  static @Nullable Period resolve(List<PeriodName> outermostFirst, Conventions conventions) {
    Period outer = null;
    List<PeriodName> waiting = new ArrayList<>();
    for (PeriodName name : outermostFirst) {
      outer = innerOrFiner(name.period(outer, conventions), outer, conventions);
      if (outer == null) {
        waiting.add(name);
      }
    }
    // "March.xlsx" takes its year from a sheet "2025".
    for (PeriodName name : waiting) {
      outer =
          outer == null ? null : innerOrFiner(outer, name.period(outer, conventions), conventions);
    }
    return outer;
  }

  /** What {@code 2011-12} is among these names; null if they do not say. */
  static Period.@Nullable Kind shortSpanAmong(Iterable<PeriodName> names) {
    Set<PeriodMention> doubtful = new HashSet<>();
    boolean spans = false;
    for (PeriodName name : names) {
      if (!name.stated(Period.Kind.MONTH).isEmpty()) {
        return Period.Kind.MONTH;
      }
      spans |= !name.stated(Period.Kind.FISCAL_YEAR).isEmpty();
      name.found.stream()
          .map(Located::mention)
          .filter(PeriodMention.MonthOrSpan.class::isInstance)
          .forEach(doubtful::add);
    }
    // As months, 2009-10 and 2010-11 would be thirteen months apart.
    return spans || doubtful.size() > 1 ? Period.Kind.FISCAL_YEAR : null;
  }

  /** The periods of one kind that the name states in full. */
  List<Period> stated(Period.Kind kind) {
    List<Period> periods = new ArrayList<>();
    for (Located each : found) {
      if (each.mention instanceof PeriodMention.Complete complete
          && complete.period() != null
          && complete.period().kind() == kind) {
        periods.add(complete.period());
      }
    }
    return periods;
  }

  /** Lower case, plain dashes, no accents, and a word break before each glued word. */
  static String fold(String name) {
    String broken = CAMEL_HUMP.matcher(name.replace(TAKEN, " ").strip()).replaceAll(WORD_BREAK);
    String lower = Normalizer.normalize(broken, Normalizer.Form.NFKD).toLowerCase(Locale.ROOT);
    String plain = ACCENT.matcher(lower).replaceAll("").replace('–', '-').replace('’', '\'');
    return GLUED.matcher(plain).replaceAll(WORD_BREAK);
  }

  private static @Nullable Period numberedBelow(Period above, String name) {
    Matcher matcher = BARE_NUMBER.matcher(name);
    int number = matcher.matches() ? Integer.parseInt(matcher.group(1)) : 0;
    LocalDate start = above.start();
    if (above.kind() == Period.Kind.MONTH) {
      return number >= 1 && number <= start.lengthOfMonth()
          ? Period.day(start.withDayOfMonth(number))
          : null;
    }
    return above.kind() == Period.Kind.YEAR && number >= 1 && number <= 12
        ? Period.month(start.getYear(), number)
        : null;
  }

  private static @Nullable Period innerOrFiner(
      @Nullable Period inner, @Nullable Period outer, Conventions conventions) {
    if (inner == null || outer == null) {
      return inner == null ? outer : inner;
    }
    // A sheet "2018" in a file "2017-18" is that fiscal year by its short name.
    boolean sameYear =
        inner.kind() == Period.Kind.YEAR && outer.equals(Period.fiscalYear(inner.end().getYear()));
    boolean refines = inner.kind() != Period.Kind.FISCAL_YEAR || conventions.refinesFiscalYear;
    return sameYear || (refines && inner.contains(outer)) ? outer : inner;
  }

  /** The period of this name alone; {@code outer} completes it. */
  @Nullable Period period(@Nullable Period outer, Conventions conventions) {
    Period around = outer;
    for (Located each : found) {
      Period own = each.mention.needsYear() ? null : each.mention.resolve(outer, conventions);
      if (own != null) {
        around = own;
        break;
      }
    }
    Period result = null;
    Located previous = null;
    for (Located each : found) {
      Period period = each.mention.resolve(each.mention.needsYear() ? around : outer, conventions);
      if (result != null
          && period != null
          && previous != null
          && isRange(previous, each)
          && result.kind() == period.kind()) {
        result = covering(previous.mention.needsYear() ? notAfter(result, period) : result, period);
      } else if (period != null && each.mention instanceof PeriodMention.Week) {
        // A year's last week may end in the next year.
        result = period;
      } else {
        result = innerOrFiner(result, period, conventions);
      }
      previous = each;
    }
    return result;
  }

  private boolean isRange(Located first, Located second) {
    return RANGE.matcher(text).region(first.end, second.start).matches();
  }

  /** The April of "Apr-Mar 2025" is in 2024. */
  private static Period notAfter(Period first, Period last) {
    return first.compareTo(last) > 0
        ? new Period(first.kind(), first.start().minusYears(1))
        : first;
  }

  /**
   * The period of a range: the one that it fills or lies in. A range of days that fills none goes
   * by its last day.
   */
  private static @Nullable Period covering(Period first, Period last) {
    LocalDate start = first.start();
    int year = start.getYear();
    List<Period> candidates =
        List.of(
            first,
            Period.month(year, start.getMonthValue()),
            Period.quarter(year, (start.getMonthValue() + 2) / 3),
            Period.year(year));
    for (Period candidate : candidates) {
      boolean exact = candidate.start().equals(start) && candidate.end().equals(last.end());
      boolean holds = candidate.contains(first) && candidate.contains(last);
      if (exact || (holds && first.kind() != Period.Kind.DAY)) {
        return candidate;
      }
    }
    if (start.plusYears(1).equals(last.next().start())) {
      return Period.fiscalYear(last.end().getYear());
    }
    return last.kind() == Period.Kind.DAY ? last : null;
  }
}
