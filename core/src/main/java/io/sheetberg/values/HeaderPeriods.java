package io.sheetberg.values;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.sheetberg.values.PeriodMention.Yearless;
import io.sheetberg.values.PeriodName.Conventions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The periods across a row of headers, such as {@code Jan}, {@code Feb}, {@code Mar}.
 *
 * @param periods by a header's place in the row. They are of one kind, and their headers have the
 *     same words beside them.
 * @param words what those headers say beside their period, such as "sales"; mostly empty
 * @param derived the places of the headers that total or compare the periods
 */
public record HeaderPeriods(Map<Integer, Period> periods, String words, Set<Integer> derived) {

  private static final Pattern DERIVED =
      Pattern.compile(
          "\\b(?:totals?|sum|cumulative|average|avg|mean|variance|var|change|growth|diff|difference"
              + "|movement|pct|cum|summe|gesamt\\w*|abweichung|durchschnitt|cumul|moyenne|ecart|acumulado"
              + "|promedio|totale|totaal|totalt|summa|suma|razem)\\b|^(?:year|jahr)$");
  private static final Pattern WORD_AND_YEAR =
      Pattern.compile("(\\p{L}+)\\.?(?:[-/ ']+(\\d\\d|\\d{4}))?");

  /** Fewer words such as "Out" and "Set" may be months by chance. */
  private static final int FEWEST_BARE_MONTHS = 3;

  private static final Pattern MIDNIGHT = Pattern.compile("[ T]00:00(?::00)?$");

  /** {@code ofSheet} gives bare months their year. */
  public static HeaderPeriods of(
      List<String> headers, @Nullable Period ofSheet, @Nullable DayOrder order) {
    List<PeriodName> names =
        withMonthsInEnglish(headers).stream()
            .map(
                header ->
                    PeriodName.of(MIDNIGHT.matcher(header).replaceFirst("").replace('/', '-')))
            .toList();
    Period.Kind shortSpan =
        Objects.requireNonNullElse(PeriodName.shortSpanAmong(names), Period.Kind.MONTH);
    Map<Integer, Period> found = bareMonths(names, ofSheet);
    boolean hasYear = ofSheet != null && ofSheet.kind() != Period.Kind.FISCAL_YEAR;
    Period year = hasYear && ofSheet != null ? Period.year(ofSheet.end().getYear()) : null;
    for (int at = 0; at < names.size(); at++) {
      PeriodName name = names.get(at);
      boolean needsYear = name.found().stream().allMatch(each -> each.mention().needsYear());
      Period period = name.period(needsYear ? year : null, new Conventions(shortSpan, order, true));
      if (period != null && bareMonth(name) == 0) {
        found.put(at, period);
      }
    }
    Set<Integer> derived = new HashSet<>();
    for (int at = 0; at < names.size(); at++) {
      String rest = names.get(at).rest();
      boolean isQualified = !PeriodQualifiers.without(rest).equals(rest);
      if (DERIVED.matcher(Names.words(rest)).find() || (isQualified && !found.containsKey(at))) {
        derived.add(at);
      }
    }
    found.keySet().removeAll(derived);
    return commonest(asMonths(found), names, derived);
  }

  /** Across a row, "ene-25" and "Luty" are months, though in a file's name they need not be. */
  private static List<String> withMonthsInEnglish(List<String> headers) {
    List<String> sure = new ArrayList<>(headers);
    List<String> all = new ArrayList<>(headers);
    int months = 0;
    for (int at = 0; at < headers.size(); at++) {
      Matcher header = WORD_AND_YEAR.matcher(headers.get(at));
      String month = header.matches() ? Months.inEnglish(header.group(1)) : null;
      if (month != null) {
        months++;
        all.set(at, month + headers.get(at).substring(header.end(1)));
        boolean isSure = header.group(2) != null || header.group(1).length() > "Out".length();
        sure.set(at, isSure ? all.get(at) : headers.get(at));
      }
    }
    return months >= FEWEST_BARE_MONTHS ? all : sure;
  }

  /** Keeps the finest kind of period. A quarter or a year among months is their total. */
  private static HeaderPeriods commonest(
      Map<Integer, Period> found, List<PeriodName> names, Set<Integer> derived) {
    Map<Integer, Period> periods = new TreeMap<>(found);
    Multiset<String> wordings = LinkedHashMultiset.create();
    found.keySet().forEach(at -> wordings.add(Names.words(names.get(at).rest())));
    if (wordings.isEmpty()) {
      return new HeaderPeriods(periods, "", derived);
    }
    String words = Multisets.copyHighestCountFirst(wordings).iterator().next();
    Period.Kind finest = Collections.min(found.values().stream().map(Period::kind).toList());
    found.forEach(
        (at, period) -> {
          String rest = names.get(at).rest();
          boolean isLikeTheOthers = Names.words(rest).equals(words);
          if (period.kind() != finest || !isLikeTheOthers) {
            periods.remove(at);
            if (Names.words(PeriodQualifiers.without(rest)).equals(words)) {
              derived.add(at);
            }
          }
        });
    return new HeaderPeriods(periods, words, derived);
  }

  /** A spreadsheet stores the header "Jan-25" as the first or the last day of that month. */
  private static Map<Integer, Period> asMonths(Map<Integer, Period> found) {
    List<LocalDate> days =
        found.values().stream()
            .filter(period -> period.kind() == Period.Kind.DAY)
            .map(Period::start)
            .toList();
    if (days.stream().allMatch(day -> day.getDayOfMonth() == 1)
        || days.stream().allMatch(day -> day.getDayOfMonth() == day.lengthOfMonth())) {
      found.replaceAll(
          (at, period) ->
              period.kind() == Period.Kind.DAY
                  ? Period.month(period.start().getYear(), period.start().getMonthValue())
                  : period);
    }
    return found;
  }

  /** Months without a year run on from left to right, so January after December is a year later. */
  private static Map<Integer, Period> bareMonths(List<PeriodName> names, @Nullable Period ofSheet) {
    List<Integer> places = new ArrayList<>();
    List<Integer> months = new ArrayList<>();
    for (int at = 0; at < names.size(); at++) {
      int month = bareMonth(names.get(at)) - 1;
      if (month >= 0) {
        int previous = months.isEmpty() ? month : months.get(months.size() - 1);
        int step = Math.floorMod(month - previous, 12);
        // A step of eleven months forward is one back: the newest month stands on the left.
        months.add(previous + (step > 6 ? step - 12 : step));
        places.add(at);
      }
    }
    Map<Integer, Period> periods = new TreeMap<>();
    Integer year = ofSheet == null || months.isEmpty() ? null : yearOfFirst(months, ofSheet);
    for (int at = 0; year != null && at < months.size(); at++) {
      int month = months.get(at);
      periods.put(
          places.get(at),
          Period.month(year + Math.floorDiv(month, 12), Math.floorMod(month, 12) + 1));
    }
    return periods;
  }

  /**
   * Null if the sheet's period does not say.
   *
   * @param months counted from the January of the first one's year
   */
  private static @Nullable Integer yearOfFirst(List<Integer> months, Period ofSheet) {
    int earliest = Collections.min(months);
    int latest = Collections.max(months);
    LocalDate end = ofSheet.end();
    if (ofSheet.kind() == Period.Kind.FISCAL_YEAR) {
      int startYear = Math.floorMod(earliest, 12) == 0 ? end.getYear() : end.getYear() - 1;
      return startYear - Math.floorDiv(earliest, 12);
    }
    for (int month = latest; ofSheet.kind() != Period.Kind.YEAR && month >= earliest; month--) {
      if (Math.floorMod(month, 12) == end.getMonthValue() - 1) {
        return end.getYear() - Math.floorDiv(month, 12);
      }
    }
    boolean isInThatYear = earliest >= 0 && latest < end.getMonthValue();
    return isInThatYear ? Integer.valueOf(end.getYear()) : null;
  }

  /** From 1, or 0 unless the name's only period is a month without a year. */
  private static int bareMonth(PeriodName name) {
    return name.found().size() == 1
            && name.found().get(0).mention() instanceof Yearless bare
            && bare.kind() == Period.Kind.MONTH
        ? bare.month()
        : 0;
  }
}
