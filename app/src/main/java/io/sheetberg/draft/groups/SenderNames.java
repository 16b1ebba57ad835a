package io.sheetberg.draft.groups;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import io.sheetberg.draft.survey.HeaderWording;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.values.Names;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The words that tell like sheets of one period apart, as North does in {@code
 * Sales_North_2025-03}.
 *
 * @param setting {@code in_path} or {@code in_sheet}
 * @param pattern finds the words, also in names that have not arrived yet
 * @param byPlace each sheet's words, by its {@link ObservedTable#place}
 */
public record SenderNames(String setting, String pattern, Map<String, String> byPlace) {
  private static final Pattern WORD = Pattern.compile("\\p{L}{1,2}\\d{1,3}(?!\\d)|\\p{L}+|\\d+");
  private static final CharMatcher SPECIAL = CharMatcher.anyOf("\\.+*?()|[]{}^$");
  private static final String ANY_WORDS = "([^/]+?)";
  private static final String ONE_WORD = "(\\pL+)";

  /** A name, cut into the sender's words and the texts around them. */
  private record CutName(String before, String words, String after) {}

  /** Empty if no two sheets of a period differ in name, or if no one pattern fits all the names. */
  public static Optional<SenderNames> of(List<ObservedTable> sheets) {
    SetMultimap<String, String> namesByPeriod = HashMultimap.create();
    Set<String> shared = new HashSet<>(SheetGroup.words(sheets.get(0).derivedName()));
    for (ObservedTable sheet : sheets) {
      namesByPeriod.put(ParallelSheets.when(sheet), sheet.derivedName());
      shared.retainAll(SheetGroup.words(sheet.derivedName()));
    }
    if (namesByPeriod.size() == namesByPeriod.keySet().size()) {
      return Optional.empty();
    }
    return search("in_path", ObservedTable::file, sheets, shared)
        .or(() -> search("in_sheet", ObservedTable::sheet, sheets, shared));
  }

  public String of(ObservedTable sheet) {
    return Objects.requireNonNull(byPlace.get(sheet.place()));
  }

  public List<String> distinct() {
    return byPlace.values().stream().distinct().toList();
  }

  private static Optional<SenderNames> search(
      String setting,
      Function<ObservedTable, String> text,
      List<ObservedTable> sheets,
      Set<String> shared) {
    Map<String, String> byPlace = new LinkedHashMap<>();
    List<CutName> names = new ArrayList<>();
    for (ObservedTable sheet : sheets) {
      Set<String> own = new HashSet<>(SheetGroup.words(sheet.derivedName()));
      own.removeAll(shared);
      Optional<CutName> name =
          cut(Normalizer.normalize(text.apply(sheet), Normalizer.Form.NFC), own);
      if (name.isEmpty()) {
        return Optional.empty();
      }
      names.add(name.get());
      byPlace.put(sheet.place(), name.get().words());
    }
    return candidates(names.get(0)).stream()
        .filter(pattern -> findsAll(pattern, names))
        .findFirst()
        .map(pattern -> new SenderNames(setting, pattern, byPlace));
  }

  /** Cuts at the first run of {@code own} words, if that has them all. */
  private static Optional<CutName> cut(String name, Set<String> own) {
    List<MatchResult> run =
        WORD.matcher(name)
            .results()
            .dropWhile(word -> !isAmong(word.group(), own))
            .takeWhile(word -> isAmong(word.group(), own))
            .toList();
    if (run.isEmpty()) {
      return Optional.empty();
    }
    int start = run.get(0).start();
    int end = run.get(run.size() - 1).end();
    int folderEnd = name.indexOf('/', start);
    end = folderEnd < 0 ? end : Math.min(end, folderEnd);
    String words = name.substring(start, end);
    return own.stream().allMatch(Names.key(words)::contains)
        ? Optional.of(new CutName(name.substring(0, start), words, name.substring(end)))
        : Optional.empty();
  }

  private static boolean isAmong(String word, Set<String> own) {
    return own.contains(Names.key(word));
  }

  /** Those that end at the next word come first, so that a later New York is not cut to New. */
  private static List<String> candidates(CutName name) {
    List<MatchResult> before = WORD.matcher(name.before()).results().toList();
    List<String> starts = new ArrayList<>();
    if (!before.isEmpty()) {
      MatchResult last = before.get(before.size() - 1);
      String gap = literal(name.before().substring(last.end()));
      starts.addAll(List.of(general(last.group()) + gap, "\\d" + gap));
    }
    starts.addAll(List.of("^", "^(?:.*/)?"));
    List<String> ends = new ArrayList<>();
    WORD.matcher(name.after())
        .results()
        .findFirst()
        .ifPresent(
            next -> {
              String gap = literal(name.after().substring(0, next.start()));
              ends.addAll(
                  gap.contains("/")
                      ? List.of("/")
                      : name.after().matches("\\.\\w+")
                          ? List.of("\\.\\w+$")
                          : List.of(gap + general(next.group()), gap + "\\pL+[ _-]?\\d"));
            });
    if (name.after().isEmpty()) {
      ends.add("$");
    }
    List<String> patterns = new ArrayList<>();
    starts.forEach(start -> ends.forEach(end -> patterns.add(start + ANY_WORDS + end)));
    starts.forEach(start -> patterns.add(start + ONE_WORD));
    ends.forEach(end -> patterns.add(ONE_WORD + end));
    // This month's name will not be in next month's file.
    patterns.removeIf(
        pattern ->
            HeaderWording.of(pattern).dateWords().stream().anyMatch(word -> word.length() > 1));
    return patterns;
  }

  private static String general(String word) {
    return Character.isDigit(word.charAt(0)) ? "\\d" : word;
  }

  private static String literal(String text) {
    StringBuilder literal = new StringBuilder();
    text.chars()
        .forEach(
            sign -> literal.append(SPECIAL.matches((char) sign) ? "\\" : "").append((char) sign));
    return literal.toString();
  }

  private static boolean findsAll(String pattern, List<CutName> names) {
    com.google.re2j.Pattern compiled = com.google.re2j.Pattern.compile(pattern);
    return names.stream()
        .allMatch(
            name -> {
              com.google.re2j.Matcher match =
                  compiled.matcher(name.before() + name.words() + name.after());
              return match.find() && name.words().equals(match.group(1));
            });
  }
}
