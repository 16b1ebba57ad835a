package io.sheetberg.draft.groups;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.values.Names;
import io.sheetberg.values.SourceName;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The sheets that are proposed as one table, from the earliest.
 *
 * @param doubt what a person should check about the grouping
 */
public record SheetGroup(List<ObservedTable> sheets, @Nullable String doubt) {
  private static final Set<String> EMPTY_WORDS = Set.of("data", "sheet", "t", "by", "and", "of");

  public SheetGroup {
    sheets =
        sheets.stream()
            .sorted(
                Comparator.comparing(
                        ObservedTable::period, Comparator.nullsFirst(Comparator.naturalOrder()))
                    .thenComparing(ObservedTable::file))
            .toList();
  }

  static List<String> words(String name) {
    return Splitter.on('_').splitToList(name);
  }

  public long records() {
    return sheets.stream().mapToLong(ObservedTable::records).sum();
  }

  /** The words that most of its sheets' derived names share, or else the commonest name. */
  public String name() {
    Multiset<String> counts = LinkedHashMultiset.create();
    sheets.forEach(sheet -> counts.addAll(Set.copyOf(words(sheet.derivedName()))));
    String commonest = commonestName();
    if (sheets.stream().allMatch(sheet -> sheet.derivedName().equals(commonest))) {
      return commonest;
    }
    List<String> shared =
        words(commonest).stream().filter(word -> counts.count(word) * 2 > sheets.size()).toList();
    while (!shared.isEmpty() && saysNothing(shared.get(shared.size() - 1))) {
      shared = shared.subList(0, shared.size() - 1);
    }
    return shared.isEmpty() ? commonest : Names.table(String.join(" ", shared));
  }

  public String commonestName() {
    Multiset<String> names = LinkedHashMultiset.create();
    sheets.forEach(sheet -> names.add(sheet.derivedName()));
    return Multisets.copyHighestCountFirst(names).iterator().next();
  }

  /** Whether its files are named by their periods alone, and its sheets agree on no name. */
  public boolean isNameless() {
    String none = Names.table("");
    return files().allMatch(path -> SourceName.of(path).table("").equals(none))
        && (name().equals(none)
            || sheets.stream().map(ObservedTable::derivedName).distinct().count() > 1);
  }

  public Stream<String> files() {
    return sheets.stream().map(ObservedTable::file).distinct();
  }

  private static boolean saysNothing(String word) {
    return EMPTY_WORDS.contains(word) || CharMatcher.inRange('0', '9').matchesAllOf(word);
  }
}
