package io.sheetberg.draft.groups;

import com.google.common.base.CharMatcher;
import io.sheetberg.draft.survey.HeaderWording;
import io.sheetberg.draft.survey.ObservedTable;
import io.sheetberg.draft.yaml.SafeText;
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
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Keeps apart sheets that have the same headers but different names in the same period, as Budget
 * and Actual do: in one table, a sum would add them up.
 */
final class ParallelSheets {
  /** More files than this side by side are taken for branches that fill in one form. */
  private static final int MOST_APART = 3;

  private static final CharMatcher NUMBERING = CharMatcher.anyOf("0123456789_-/");

  /** Sheets that can share a table. */
  private static final class FeedCandidate {
    private final List<ObservedTable> sheets = new ArrayList<>();
    private final Set<String> words = new HashSet<>();
    private final Set<String> folders = new HashSet<>();

    private final Map<String, String> senders = new HashMap<>();

    FeedCandidate add(List<ObservedTable> more) {
      for (ObservedTable sheet : more) {
        sheets.add(sheet);
        words.addAll(SheetGroup.words(sheet.derivedName()));

        senders.put(when(sheet), NUMBERING.removeFrom(sheet.derivedName()));
        folders.add(NUMBERING.removeFrom(sheet.file().substring(0, sheet.file().indexOf('/') + 1)));
      }
      return this;
    }

    boolean mayBeAnotherFeed(FeedCandidate other) {
      return (Collections.disjoint(folders, other.folders)
              && Collections.disjoint(words, other.words))
          || other.senders.entrySet().stream()
              .anyMatch(o -> !senders.getOrDefault(o.getKey(), o.getValue()).equals(o.getValue()));
    }
  }

  private ParallelSheets() {}

  /** Without a period, a bare month or a serial number in the name still tells files apart. */
  static String when(ObservedTable sheet) {
    return Objects.toString(sheet.period(), HeaderWording.of(sheet.file()).dateWords().toString());
  }

  static List<SheetGroup> separate(List<ObservedTable> sheets) {
    List<FeedCandidate> feeds = new ArrayList<>();
    boolean hasBranches = false;
    for (List<ObservedTable> series : SiblingTabs.series(sheets)) {
      List<FeedCandidate> strict = feeds(series);
      hasBranches |= strict.size() > MOST_APART;
      feeds.addAll(strict.size() > MOST_APART ? List.of(new FeedCandidate().add(series)) : strict);
    }
    Optional<SenderNames> senders = feeds.size() > 1 ? SenderNames.of(sheets) : Optional.empty();
    if (senders.flatMap(names -> Places.kindOf(names.distinct())).isPresent()) {
      return List.of(new SheetGroup(sheets, null));
    }
    List<String> doubts = new ArrayList<>();
    if (hasBranches) {
      doubts.add(
          "files of different names stand side by side, and are taken for parts of one table,"
              + " such as branches. If they measure different things, give each a contract.");
    }
    if (feeds.size() > 1) {
      List<String> examples = feeds.stream().map(feed -> feed.sheets.get(0).place()).toList();
      doubts.add(
          "these have like headers but may measure different things, and are kept in separate tables: "
              + SafeText.list(examples)
              + ". If they are parts of one, keep one contract and widen its files or sheets."
              + senders
                  .map(
                      names ->
                          " A column with `%s: %s` then tells them apart."
                              .formatted(names.setting(), SafeText.quoted(names.pattern())))
                  .orElse(""));
    }
    String doubt = doubts.isEmpty() ? null : String.join(" Also, ", doubts);
    return feeds.stream().map(feed -> new SheetGroup(feed.sheets, doubt)).toList();
  }

  /** Sheets of one derived name stay together, and join the feed whose names are most like it. */
  private static List<FeedCandidate> feeds(List<ObservedTable> sheets) {
    List<List<ObservedTable>> byName =
        new ArrayList<>(
            sheets.stream()
                .collect(
                    Collectors.groupingBy(
                        ObservedTable::derivedName, TreeMap::new, Collectors.toList()))
                .values());
    byName.sort(Comparator.comparingInt(alike -> -alike.size()));
    List<FeedCandidate> feeds = new ArrayList<>();
    for (List<ObservedTable> alike : byName) {
      FeedCandidate own = new FeedCandidate().add(alike);
      feeds.stream()
          .filter(feed -> !feed.mayBeAnotherFeed(own))
          .max(Comparator.comparingLong(l -> own.words.stream().filter(l.words::contains).count()))
          .ifPresentOrElse(feed -> feed.add(alike), () -> feeds.add(own));
    }
    return feeds;
  }
}
