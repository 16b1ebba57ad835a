package io.sheetberg.values;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names of a file's folders, stem and sheets, taken apart and read together. */
final class NameParts {
  private static final Pattern DEFAULT_NAME =
      Pattern.compile(
          "(?:sheet|worksheet|tabelle|feuil|feuille|hoja|foglio|planilha|folha|blad|ark|arkusz|taul"
              + "|munka|sayfa|лист|工作表) ?\\d*|(?:book|mappe|classeur|libro|list|page\\d+ )\\d+");
  private static final Pattern SEVERAL_THINGS = Pattern.compile(".*(?:[&+]|\\b(?:and|vs)\\b).*");
  private static final Pattern QUESTION = Pattern.compile("(?i)q\\d");
  private static final Pattern FIFTH_QUESTION = Pattern.compile("(?i)^q(?:[5-9]|[1-9]\\d)(?!\\d)");
  private static final Pattern HALF = Pattern.compile("(?i)h\\d");
  private static final Pattern THIRD_HALF = Pattern.compile("(?i)^h(?:[3-9]|[1-9]\\d)(?!\\d)");
  private static final int MAX_SHEET_NAME = 31;

  private final String stem;
  private final List<PeriodName> path;
  private final Map<String, PeriodName> sheets;
  private final Period.Kind shortSpanOfSheets;
  private final boolean hasSeveralFiscalYears;
  private final boolean hasSheetsThatRepeatThePath;
  private final Set<Integer> containers;
  private final Qualifiers qualifiers;

  /** What becomes of {@link PeriodQualifiers} in a table's name. */
  enum Qualifiers {
    KEPT,
    DROPPED
  }

  /**
   * Reads the names of one file.
   *
   * @param names the folders and the stem, without revision marks
   * @param containers the places among them of zips and e-mails
   */
  NameParts(
      List<String> names, Set<Integer> containers, List<String> sheetNames, Qualifiers qualifiers) {
    this.containers = containers;
    this.qualifiers = qualifiers;
    stem = names.isEmpty() ? "" : names.get(names.size() - 1);
    path = PeriodName.ofPath(names);
    sheets = parse(sheetNames);
    Set<Period> fiscalYears = new HashSet<>();
    Set<List<String>> repeating = new HashSet<>();
    List<String> pathWords = pathWords();
    for (PeriodName sheet : sheets.values()) {
      fiscalYears.addAll(sheet.stated(Period.Kind.FISCAL_YEAR));
      List<String> words = words(sheet);
      if (!words.isEmpty() && pathWords.containsAll(words)) {
        repeating.add(words);
      }
    }
    shortSpanOfSheets =
        Objects.requireNonNullElse(
            PeriodName.shortSpanAmong(
                Iterables.concat(
                    path.subList(Math.max(0, path.size() - 1), path.size()), sheets.values())),
            Period.Kind.MONTH);
    hasSeveralFiscalYears = fiscalYears.size() > 1;
    hasSheetsThatRepeatThePath = repeating.size() > 1;
  }

  @Nullable Period period(String sheet, Period.@Nullable Kind shortSpan, @Nullable DayOrder order) {
    PeriodName.Conventions conventions =
        new PeriodName.Conventions(
            shortSpan == null ? shortSpanOfSheets : shortSpan, order, !hasSeveralFiscalYears);
    List<PeriodName> names = new ArrayList<>(path);
    names.add(sheet(sheet));
    if (!containers.isEmpty()) {
      // A container's name counts only if its member has no period.
      List<PeriodName> member = names.subList(Collections.max(containers) + 1, names.size());
      if (PeriodName.resolve(member, conventions) != null) {
        containers.stream().sorted(Comparator.reverseOrder()).forEach(at -> names.remove((int) at));
      }
    }
    return PeriodName.resolve(names, conventions);
  }

  boolean hasQualifiers(String sheet) {
    return isQualified(sheet(sheet)) || path.stream().anyMatch(NameParts::isQualified);
  }

  boolean isOneOfUnnamedSheets(String sheet) {
    return isUnnamed(sheet)
        && sheets.keySet().stream().filter(NameParts::isUnnamed).limit(2).count() > 1;
  }

  String table(String sheet) {
    List<String> words = pathWords();
    // Excel names a sheet after the file that it opens, cut to 31 characters.
    if (sheet.length() != MAX_SHEET_NAME || !stem.startsWith(sheet)) {
      List<String> own = needsQualifier(sheet) ? words(sheet(sheet).rest()) : words(sheet(sheet));
      boolean keep = hasSheetsThatRepeatThePath || isOneOfSeveral(own, path.size());
      words.addAll(keep && words.containsAll(own) ? own : withoutRepeats(own, words));
    }
    return Names.table(String.join(" ", words));
  }

  private PeriodName sheet(String name) {
    PeriodName known = sheets.get(name);
    return known != null ? known : PeriodName.of(RevisionMarks.of(name).rest());
  }

  private List<String> pathWords() {
    List<String> words = new ArrayList<>();
    for (int part = 0; part < path.size(); part++) {
      PeriodName name = path.get(part);
      // Someone made a folder called "YTD" to keep its files apart.
      boolean isJustAQualifier =
          part < path.size() - 1 && name.found().isEmpty() && words(name).isEmpty();
      List<String> own =
          containers.contains(part)
              ? List.of()
              : isJustAQualifier ? words(name.rest()) : words(name);
      words.addAll(
          isOneOfSeveral(own, part) && words.containsAll(own) ? own : withoutRepeats(own, words));
    }
    return words;
  }

  /**
   * Whether a name picks one of several things that a name above it lists. "Income" under "Income
   * and expenses" must keep its word, or it would share a table with "Expenses".
   */
  private boolean isOneOfSeveral(List<String> own, int part) {
    List<PeriodName> above = path.subList(0, part);
    return above.stream().noneMatch(name -> words(name).equals(own))
        && above.stream()
            .anyMatch(name -> SEVERAL_THINGS.matcher(name.rest().replace('_', ' ')).matches());
  }

  /** The words that the names above lack. Numbers stay, as in "Region 1/Table 1". */
  private static List<String> withoutRepeats(List<String> own, List<String> earlier) {
    if (earlier.containsAll(own)) {
      return List.of();
    }
    return own.stream()
        .filter(word -> TextCursor.isDigit(word.charAt(0)) || !earlier.contains(word))
        .toList();
  }

  /** "Sales YTD" beside "Sales" for the same period would count that period twice. */
  private boolean needsQualifier(String sheet) {
    PeriodName own = sheet(sheet);
    if (!isQualified(own)) {
      return false;
    }
    Period period = period(sheet, null, null);
    return sheets.entrySet().stream()
        .filter(other -> words(other.getValue()).equals(words(own)))
        .filter(other -> !words(other.getValue().rest()).equals(words(own.rest())))
        .map(other -> Optional.ofNullable(period(other.getKey(), null, null)))
        .anyMatch(other -> period == null || other.map(period::overlaps).orElse(true));
  }

  private static boolean isQualified(PeriodName name) {
    return !PeriodQualifiers.without(name.rest()).equals(name.rest());
  }

  private static boolean isUnnamed(String sheet) {
    return DEFAULT_NAME.matcher(Names.words(sheet)).matches();
  }

  private List<String> words(PeriodName name) {
    return words(
        qualifiers == Qualifiers.KEPT ? name.rest() : PeriodQualifiers.without(name.rest()));
  }

  private static List<String> words(String rest) {
    String words = Names.words(rest.replace('+', ' '));
    return DEFAULT_NAME.matcher(words).matches()
        ? List.of()
        : Splitter.on(' ').omitEmptyStrings().splitToList(words);
  }

  /**
   * Reads each sheet's name in the light of the others. A sheet "Draft" keeps that word if there is
   * also a "Final". "Q1" is a question, not a quarter, if there is a "Q5", and likewise "H1" with
   * "H3". Otherwise such sheets would share a table, and its sums would be wrong.
   */
  private static Map<String, PeriodName> parse(List<String> sheetNames) {
    boolean questions = sheetNames.stream().anyMatch(FIFTH_QUESTION.asPredicate());
    boolean numbered = sheetNames.stream().anyMatch(THIRD_HALF.asPredicate());
    Multiset<String> unmarked = HashMultiset.create();
    sheetNames.forEach(name -> unmarked.add(Names.key(RevisionMarks.of(name).rest())));
    Map<String, PeriodName> sheets = new HashMap<>();
    for (String name : sheetNames) {
      RevisionMarks marks = RevisionMarks.of(name);
      boolean oneOfStages = marks.isStage() && unmarked.count(Names.key(marks.rest())) > 1;
      sheets.put(
          name,
          (questions && QUESTION.matcher(name).lookingAt())
                  || (numbered && HALF.matcher(name).lookingAt())
              ? new PeriodName(name, List.of(), name)
              : PeriodName.of(oneOfStages ? name : marks.rest()));
    }
    return sheets;
  }
}
