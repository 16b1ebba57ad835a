package io.sheetberg.replay;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.coordinator.plan.CommitPlanner;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.LaterRetry;
import io.sheetberg.load.ArchiveReads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Loads files again whose rows were in lost data files or tables, for {@code repair}. */
public record Restore(
    Warehouse warehouse, ArchiveReads reads, Coordinator coordinator, Config config) {
  private static final String FAILURE =
      "Some of its rows may be lost, and it cannot be loaded again. ";

  /**
   * Returns the entries that changed. A file that cannot be loaded keeps the rows that are left,
   * and is failed.
   *
   * @param lostFiles for each table, the data files that leave it in the same commit
   * @param rebuilt tables that keep none of their rows
   */
  public List<FileEntry> run(
      SortedSet<String> paths, Map<String, Set<String>> lostFiles, Set<String> rebuilt) {
    Ledger ledger = coordinator.ledger();
    ReadAhead ahead = ReadAhead.of(paths, ledger, reads, warehouse, config, Set.of());
    Consumer<CommitPlanner> decisions =
        planner -> {
          ahead.bundles().forEach(planner::use);
          String message = "`sheetberg repair` has loaded %s files again.".formatted(paths.size());
          planner.edits().record(null, new Event("repaired", null, null, message));
          for (String path : paths) {
            FileEntry entry = ledger.entry(path).orElseThrow();
            Optional<Verdict> refusal =
                entry.shownVersions().isEmpty()
                    ? Optional.empty()
                    : planner.reload(path, ahead.rowsOf(entry));
            if (refusal.isPresent()) {
              String reason = LaterRetry.reason(FAILURE + refusal.get().reason());
              planner.setVerdict(path, new Verdict(FileStatus.FAILED, reason, null));
            }
          }
        };
    return coordinator.commit(
        config,
        new Coordinator.Attempt(
            Set.of(),
            List.of(),
            decisions,
            changes ->
                without(lostFiles, changes).stream()
                    .map(
                        change ->
                            rebuilt.contains(change.shape().table()) ? change.rebuilding() : change)
                    .toList()));
  }

  /** Whether this is what became of an entry. */
  public static boolean hasFailed(FileEntry entry) {
    return String.valueOf(entry.verdict().reason()).startsWith(FAILURE);
  }

  private static List<TableChange> without(
      Map<String, Set<String>> lostFiles, List<TableChange> changes) {
    Map<String, Set<String>> left = new TreeMap<>(lostFiles);
    List<TableChange> mended = new ArrayList<>();
    for (TableChange change : changes) {
      Set<String> lost = left.remove(change.shape().table());
      mended.add(lost == null ? change : change.mending(lost, Set.of()));
    }
    // The ledger's change stays the last.
    left.forEach(
        (table, lost) ->
            mended.add(0, TableChange.none(TableShape.unchanged(table)).mending(lost, Set.of())));
    return mended;
  }
}
