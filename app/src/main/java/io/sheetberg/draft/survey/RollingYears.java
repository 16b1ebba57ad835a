package io.sheetberg.draft.survey;

import io.sheetberg.values.Names;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Where sheets set this year beside last year, spells their headers with {@code {year}} and {@code
 * {year-1}}. With a column for each year, a sum would count a year in every file that reports it.
 */
public final class RollingYears {
  static final Pattern PLACEHOLDER = Pattern.compile("\\{year(?:[-+]\\d)?}");

  private static final Pattern YEAR_WORDS =
      Pattern.compile("(?i)(?:(?<!\\p{L})(?:cy|fy|yr|year)\\W?)?" + PLACEHOLDER.pattern());
  private static final Map<String, String> SUFFIXES =
      Map.of("{year-2}", "_two_years_prior", "{year-1}", "_prior_year", "{year+1}", "_next_year");

  private RollingYears() {}

  public static List<ObservedTable> respell(List<ObservedTable> sheets) {
    Set<List<String>> rolling = rolling(sheets);
    return sheets.stream()
        .map(
            sheet ->
                sheet.withColumns(
                    sheet.columns().stream()
                        .map(column -> respell(column, sheet, rolling))
                        .toList()))
        .toList();
  }

  public static List<String> placeholders(String header) {
    return PLACEHOLDER.matcher(header).results().map(MatchResult::group).toList();
  }

  /** As {@link Names#key}, which alone would take {@code {year}} for the header Year. */
  public static String key(String header) {
    return Names.key(header) + String.join("", placeholders(header));
  }

  /** The column's name for a header with a placeholder. A span goes by its last year. */
  public static String name(String header) {
    List<String> years = placeholders(header);
    String measure = YEAR_WORDS.matcher(header).replaceAll(" ");
    boolean isBare = measure.codePoints().noneMatch(Character::isLetter);
    return Names.column(isBare ? "value" : measure)
        + SUFFIXES.getOrDefault(years.get(years.size() - 1), "");
  }

  /**
   * The headers, less their years, that appear with several years near the sheet's period. One
   * sheet must have all of those offsets. Otherwise the numbers are fixed, as in "Age 23" and "Age
   * 24".
   */
  private static Set<List<String>> rolling(List<ObservedTable> sheets) {
    Map<List<String>, Set<List<String>>> distances = new HashMap<>();
    Map<List<String>, Integer> mostOnASheet = new HashMap<>();
    for (ObservedTable sheet : sheets) {
      Map<List<String>, Integer> counts = new HashMap<>();
      for (ObservedTable.SampledColumn column : sheet.columns()) {
        HeaderWording wording = HeaderWording.of(column.header());
        if (!wording.dateWords().isEmpty()) {
          distances
              .computeIfAbsent(wording.words(), words -> new HashSet<>())
              .add(placeholders(wording.dated(column.header(), sheet.period())));
          counts.merge(wording.words(), 1, Integer::sum);
        }
      }
      counts.forEach((words, count) -> mostOnASheet.merge(words, count, Math::max));
    }
    distances
        .entrySet()
        .removeIf(
            seen ->
                seen.getValue().size() < 2
                    || seen.getValue().contains(List.<String>of())
                    || seen.getValue().size() > mostOnASheet.getOrDefault(seen.getKey(), 0));
    return distances.keySet();
  }

  private static ObservedTable.SampledColumn respell(
      ObservedTable.SampledColumn column, ObservedTable sheet, Set<List<String>> rolling) {
    HeaderWording wording = HeaderWording.of(column.header());
    if (wording.dateWords().isEmpty() || !rolling.contains(wording.words())) {
      return column;
    }
    String header = wording.dated(column.header(), sheet.period());
    return new ObservedTable.SampledColumn(header, key(header), column.values());
  }
}
