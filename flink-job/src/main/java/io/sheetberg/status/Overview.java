package io.sheetberg.status;

import io.sheetberg.contract.Config;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.Status;
import io.sheetberg.ledger.Version;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What some of the ledger's entries add up to.
 *
 * @param unused files that were read and gave no table anything
 */
public record Overview(
    Map<Status, Integer> files,
    long rowsSkipped,
    List<TableOverview> tables,
    List<FileEntry> needingAttention,
    List<FileEntry> unused) {

  public static Overview of(Collection<FileEntry> entries) {
    Map<Status, Integer> files = new EnumMap<>(Status.class);
    Map<String, TableOverview> tables = new TreeMap<>();
    List<FileEntry> sorted =
        entries.stream().sorted(Comparator.comparing(FileEntry::path)).toList();
    for (FileEntry entry : sorted) {
      files.merge(entry.status(), 1, Integer::sum);
      entry
          .shownFeeds()
          .forEach(
              feed ->
                  tables.computeIfAbsent(feed.table(), TableOverview::new).add(entry.path(), feed));
    }
    return new Overview(
        files,
        sorted.stream().mapToLong(FileEntry::rowsSkipped).sum(),
        List.copyOf(tables.values()),
        sorted.stream().filter(entry -> entry.status().needsAttention()).toList(),
        sorted.stream().filter(FileEntry::isUnused).toList());
  }

  /** The files whose rows were loaded under other contracts than those that now apply to them. */
  public static List<FileEntry> outdated(Collection<FileEntry> entries, Config config) {
    return entries.stream()
        .filter(
            entry ->
                entry.shownVersions().stream()
                    .anyMatch(
                        version ->
                            !version.feeds().isEmpty()
                                && !version.rules().equals(Version.rulesFor(entry.path(), config))))
        .sorted(Comparator.comparing(FileEntry::path))
        .toList();
  }
}
