package io.sheetberg.draft.groups;

import com.google.common.base.Splitter;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.values.Captions;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Follows tabs with like headers from workbook to workbook. A tab goes by its name, unless that is
 * only a number: "Table 3" may be another table in the next edition, and its caption shows which.
 */
final class SiblingTabs {

  private static final Pattern NUMBERED =
      Pattern.compile("data|(?:table|tab|t|fig|figure)_?[a-z]?_?\\d.*");
  private static final double LIKE_CAPTIONS = 0.6;

  /** As a tab's name, it is {@link #NUMBERED}, so that the caption decides. */
  private static final String SHARED = "data";

  /**
   * One tab of one workbook.
   *
   * @param name without its period; for one of a sheet's several tables, {@link #SHARED}
   * @param caption the words of its caption that not all the tabs beside it have
   */
  private record SiblingTab(ObservedTable sheet, String name, Set<String> caption) {

    /** 0 if they are different tables. */
    double likeness(SiblingTab other) {
      boolean isNamedAlike = name.equals(other.name);
      if (isNamedAlike && !NUMBERED.matcher(name).matches()) {
        return 4;
      }
      if (caption.isEmpty() || other.caption.isEmpty()) {
        return isNamedAlike ? 1 : 0;
      }
      double shared =
          2.0
              * Sets.intersection(caption, other.caption).size()
              / (caption.size() + other.caption.size());
      return shared < LIKE_CAPTIONS ? 0 : 2 + shared + (isNamedAlike ? 0.1 : 0);
    }
  }

  private record Pairing(SiblingTab tab, int series, double likeness) {}

  private SiblingTabs() {}

  /** A tab's name without its period; empty if it is a default name or only a number. */
  static String describingName(ObservedTable sheet) {
    String name = name(sheet);
    return NUMBERED.matcher(name).matches() ? "" : name;
  }

  private static String name(ObservedTable sheet) {
    return SourceName.of("").table(sheet.sheet());
  }

  /** Each series has at most one tab of a file and period. */
  static List<List<ObservedTable>> series(List<ObservedTable> sheets) {
    Map<String, List<ObservedTable>> editions = new LinkedHashMap<>();
    for (ObservedTable sheet : new SheetGroup(sheets, null).sheets()) {
      editions
          .computeIfAbsent(sheet.period() + "/" + sheet.file(), key -> new ArrayList<>())
          .add(sheet);
    }
    if (editions.size() == sheets.size()) {
      return List.of(sheets);
    }
    List<List<SiblingTab>> series = new ArrayList<>();
    editions.values().forEach(edition -> join(tabs(edition), series));
    return series.stream().map(tabs -> tabs.stream().map(SiblingTab::sheet).toList()).toList();
  }

  /** The likest pairs go first, so that a new tab takes no other's place. */
  private static void join(List<SiblingTab> tabs, List<List<SiblingTab>> series) {
    List<Pairing> pairings = new ArrayList<>();
    for (SiblingTab tab : tabs) {
      for (int at = 0; at < series.size(); at++) {
        List<SiblingTab> earlier = series.get(at);
        double likeness =
            Math.max(tab.likeness(earlier.get(0)), tab.likeness(earlier.get(earlier.size() - 1)));
        if (likeness > 0) {
          pairings.add(new Pairing(tab, at, likeness));
        }
      }
    }
    pairings.sort(Comparator.comparingDouble(Pairing::likeness).reversed());
    Set<List<Object>> joined = new HashSet<>();
    Set<Integer> taken = new HashSet<>();
    for (Pairing pairing : pairings) {
      if (!joined.contains(pairing.tab().sheet().identity()) && taken.add(pairing.series())) {
        joined.add(pairing.tab().sheet().identity());
        series.get(pairing.series()).add(pairing.tab());
      }
    }
    tabs.stream()
        .filter(tab -> !joined.contains(tab.sheet().identity()))
        .forEach(tab -> series.add(new ArrayList<>(List.of(tab))));
  }

  private static List<SiblingTab> tabs(Collection<ObservedTable> edition) {
    Multiset<String> tabs = HashMultiset.create();
    edition.forEach(sheet -> tabs.add(sheet.sheet()));
    Predicate<ObservedTable> isShared = sheet -> tabs.count(sheet.sheet()) > 1;
    Multiset<String> counts = HashMultiset.create();
    edition.forEach(sheet -> counts.addAll(caption(sheet, isShared)));
    return edition.stream()
        .map(
            sheet ->
                new SiblingTab(
                    sheet,
                    isShared.test(sheet) ? SHARED : name(sheet),
                    Set.copyOf(
                        Sets.filter(
                            caption(sheet, isShared),
                            word -> counts.count(word) < edition.size()))))
        .toList();
  }

  /** The titles of a sheet with several tables are about them all. */
  private static Set<String> caption(ObservedTable sheet, Predicate<ObservedTable> isShared) {
    String words =
        isShared.test(sheet)
            ? sheet.caption()
            : Captions.words(String.join(" ", sheet.head().titles()));
    // A footnote's number is often glued to a word.
    return Set.copyOf(Splitter.on(' ').omitEmptyStrings().splitToList(words.replaceAll("\\d", "")));
  }
}
