package io.sheetberg.values;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a file's path and its sheets' names say: table, period and revision. Immutable. */
public final class SourceName {
  private static final Pattern EXTENSION =
      Pattern.compile(
          "(?i)(?:\\.(?:xl[st][xmb]?|f?ods|[ct]sv|psv|tab|txt|dat|xml|html?|(?:nd)?jsonl?|parquet"
              + "|gz))+$");
  private static final Pattern DEFAULT_NAME =
      Pattern.compile(
          "(?:sheet|worksheet|tabelle|feuil|feuille|hoja|foglio|planilha|folha|blad|ark|arkusz|taul"
              + "|munka|sayfa|лист|工作表) ?\\d*|(?:book|mappe|classeur|libro|list)\\d+");
  private static final Pattern SEVERAL_THINGS = Pattern.compile(".*(?:[&+]|\\b(?:and|vs)\\b).*");
  private static final Pattern YEAR_AND_NUMBER = Pattern.compile("\\d{4}[-_. ]?\\d\\d");
  private static final int MAX_SHEET_NAME = 31;

  private final String folder;
  private final String stem;
  private final RevisionMarks marks;
  private final List<PeriodName> path;
  private final Map<String, PeriodName> sheets = new HashMap<>();
  private final Period.Kind shortSpanOfSheets;
  private final boolean hasSeveralFiscalYears;
  private final boolean hasSheetsThatRepeatThePath;

  private SourceName(String relativePath, Collection<String> sheetNames) {
    int slash = relativePath.lastIndexOf('/');
    folder = relativePath.substring(0, slash + 1);
    stem = EXTENSION.matcher(relativePath.substring(slash + 1)).replaceFirst("");
    marks = RevisionMarks.of(stem);
    List<String> names = new ArrayList<>();
    Splitter.on('/').omitEmptyStrings().split(folder).forEach(n -> names.add(unmarked(n)));
    names.add(marks.rest());
    path = PeriodName.ofPath(names);
    Set<Period> fiscalYears = new HashSet<>();
    Set<List<String>> repeating = new HashSet<>();
    List<String> pathWords = pathWords();
    for (String sheetName : sheetNames) {
      PeriodName sheet = sheet(sheetName);
      sheets.put(sheetName, sheet);
      fiscalYears.addAll(sheet.spelt(Period.Kind.FISCAL_YEAR));
      List<String> words = words(sheet);
      if (!words.isEmpty() && pathWords.containsAll(words)) {
        repeating.add(words);
      }
    }
    shortSpanOfSheets =
        Objects.requireNonNullElse(
            PeriodName.shortSpanAmong(
                Iterables.concat(List.of(Iterables.getLast(path)), sheets.values())),
            Period.Kind.MONTH);
    hasSeveralFiscalYears = fiscalYears.size() > 1;
    hasSheetsThatRepeatThePath = repeating.size() > 1;
  }

  /** A path relative to the landing area, with {@code /} between its names. */
  public static SourceName of(String path) {
    return new SourceName(path, List.of());
  }

  /** A path with the names of the file's sheets, which help to read each other. */
  public static SourceName of(String path, Collection<String> sheets) {
    return new SourceName(path, sheets);
  }

  /**
   * {@code FISCAL_YEAR} if these names of files or sheets show that {@code 2011-12} among them is a
   * span, {@code MONTH} if they show that it is a month, else null.
   */
  public static Period.@Nullable Kind shortSpanAmong(Collection<String> names) {
    return PeriodName.shortSpanAmong(
        names.stream()
            .filter(YEAR_AND_NUMBER.asPredicate())
            .map(name -> PeriodName.of(name.substring(name.lastIndexOf('/') + 1)))
            .toList());
  }

  /** The period of the path alone, with nothing to settle an ambiguous one. */
  public @Nullable Period period() {
    return period("", null, null);
  }

  /**
   * The {@code source_period} of a sheet; the sheet's name is empty for a format without sheets.
   *
   * @param shortSpan {@code MONTH} or {@code FISCAL_YEAR}, for a name such as {@code 2011-12}; if
   *     null, the names of the sheets decide
   * @param locale settles {@code 03-04-2025}
   */
  public @Nullable Period period(
      String sheet, Period.@Nullable Kind shortSpan, @Nullable Locale locale) {
    List<PeriodName> names = new ArrayList<>(path);
    names.add(sheet(sheet));
    return PeriodName.resolve(
        names,
        new PeriodName.Reading(
            shortSpan == null ? shortSpanOfSheets : shortSpan,
            locale == null ? null : DayOrder.of(locale),
            !hasSeveralFiscalYears));
  }

  /** The table of a sheet that no contract claims. */
  public String table(String sheet) {
    List<String> words = pathWords();
    // Excel names a sheet after the file that it opens, cut to 31 characters.
    if (sheet.length() != MAX_SHEET_NAME || !stem.startsWith(sheet)) {
      List<String> own = words(sheet(sheet));
      boolean keep = hasSheetsThatRepeatThePath || isOneOfSeveral(own, path.size());
      words.addAll(keep && words.containsAll(own) ? own : fresh(own, words));
    }
    return Names.table(String.join(" ", words));
  }

  /** What the versions of a file share: the folder and the stem without marks, in any case. */
  public String family() {
    return folder.toLowerCase(Locale.ROOT) + Names.words(marks.rest());
  }

  /** Whether the stem has a mark such as {@code v2}, {@code final} or {@code (1)}. */
  public boolean hasRevisionMark() {
    return marks.marked();
  }

  /** Higher for a later version in a family: 0 without a mark, and below 0 for a draft. */
  public long revisionRank() {
    return marks.rank();
  }

  private PeriodName sheet(String name) {
    PeriodName known = sheets.get(name);
    return known != null ? known : PeriodName.of(unmarked(name));
  }

  private List<String> pathWords() {
    List<String> words = new ArrayList<>();
    for (int part = 0; part < path.size(); part++) {
      List<String> own = words(path.get(part));
      words.addAll(isOneOfSeveral(own, part) && words.containsAll(own) ? own : fresh(own, words));
    }
    return words;
  }

  /** "Income" under "Income and expenses" is no repeat: without it, two tables would be one. */
  private boolean isOneOfSeveral(List<String> own, int part) {
    List<PeriodName> above = path.subList(0, part);
    return above.stream().noneMatch(name -> words(name).equals(own))
        && above.stream()
            .anyMatch(name -> SEVERAL_THINGS.matcher(name.rest().replace('_', ' ')).matches());
  }

  /** The words that are no repeats. The 1 of "Table 1" is not the 1 of "Region 1". */
  private static List<String> fresh(List<String> own, List<String> earlier) {
    if (earlier.containsAll(own)) {
      return List.of();
    }
    return own.stream()
        .filter(word -> Cursor.isDigit(word.charAt(0)) || !earlier.contains(word))
        .toList();
  }

  private static List<String> words(PeriodName name) {
    String words = Names.words(name.rest());
    return DEFAULT_NAME.matcher(words).matches()
        ? List.of()
        : Splitter.on(' ').omitEmptyStrings().splitToList(words);
  }

  private static String unmarked(String name) {
    return RevisionMarks.of(name).rest();
  }
}
