package io.sheetberg.replay;

import com.google.common.collect.Lists;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.Glob;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.coordinator.plan.CommitPlanner;
import io.sheetberg.coordinator.rules.VersionPeriods;
import io.sheetberg.coordinator.schema.TypeChanges;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.support.SetupException;
import io.sheetberg.values.ContainerPaths;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Loads archived files again under today's configuration. A table whose column types have changed
 * is rebuilt in a single generation, so readers see the old table until the new one is whole.
 */
public record Replay(
    Warehouse warehouse, ArchiveReads reads, Coordinator coordinator, Config config) {
  private static final int FILES_IN_A_GENERATION = 1_000;

  /** The files to replay: those that meet every condition given. */
  public record Filter(@Nullable String table, @Nullable String period, @Nullable Glob file) {
    boolean selects(FileEntry entry, Config config) {
      Contract contract = table == null ? null : config.contracts().get(table);
      boolean isClaimed =
          contract != null
              && (contract.matchesFile(entry.path())
                  || contract.matchesFile(entry.latest().file().routedAs()));
      List<TableContribution> contributions =
          entry
              .contributions()
              .filter(
                  contribution -> table == null || isClaimed || contribution.table().equals(table))
              .toList();
      return (table == null || isClaimed || !contributions.isEmpty())
          && (period == null
              || contributions.stream()
                  .anyMatch(contribution -> VersionPeriods.of(contribution).contains(period)))
          && (file == null || ContainerPaths.listedAs(entry.path()).anyMatch(file::matches));
    }
  }

  /** Hands over the entries that each generation changed. */
  public void run(Filter filter, Consumer<List<FileEntry>> committed) {
    Map<String, String> changed = TypeChanges.find(warehouse, config);
    if (!changed.isEmpty() && (filter.period() != null || filter.file() != null)) {
      throw new SetupException(String.join("\n", changed.values()));
    }
    Set<String> rebuilt = changed.keySet();
    Ledger ledger = coordinator.ledger();
    List<String> paths =
        ledger.paths().stream()
            .map(path -> ledger.entry(path).orElseThrow())
            .filter(entry -> !entry.hasMembers())
            .filter(entry -> filter.selects(entry, config) || contributesTo(entry, rebuilt))
            .filter(entry -> isReloaded(entry) || isRetried(entry, filter))
            .map(FileEntry::path)
            .toList();
    List<List<String>> generations =
        rebuilt.isEmpty() ? Lists.partition(paths, FILES_IN_A_GENERATION) : List.of(paths);
    for (List<String> some : generations) {
      committed.accept(replay(some, filter, rebuilt));
    }
  }

  private List<FileEntry> replay(List<String> paths, Filter filter, Set<String> rebuilt) {
    Ledger ledger = coordinator.ledger();
    ReadAhead ahead = ReadAhead.of(paths, ledger, reads, warehouse, config, rebuilt);
    return coordinator.commit(
        config,
        rebuilt,
        planner -> {
          ahead.bundles().forEach(planner::use);
          // A running job may have given a rebuilt table further files meanwhile.
          SortedSet<String> all = new TreeSet<>(paths);
          rebuilt.stream()
              .flatMap(ledger::contributingTo)
              .filter(e -> contributesTo(e, rebuilt))
              .forEach(e -> all.add(e.path()));
          for (String path : all) {
            FileEntry entry = ledger.entry(path).orElseThrow();
            if (isReloaded(entry)) {

              setVerdict(planner, entry, planner.reload(path, ahead.rowsOf(entry)), rebuilt);
            }
            if (isRetried(entry, filter) && !isLatestAccepted(entry)) {
              planner.retry(ledger.entry(path).orElseThrow());
            }
          }
        });
  }

  private static void setVerdict(
      CommitPlanner planner, FileEntry entry, Optional<Verdict> refusal, Set<String> rebuilt) {
    if (refusal.isPresent() && contributesTo(entry, rebuilt)) {
      throw new SetupException(
          "Cannot rebuild %s, and nothing has changed: %s would not load. %s Mend the contract, or retract that file."
              .formatted(String.join(", ", rebuilt), entry.path(), refusal.get().reason()));
    }
    if (refusal.isPresent() && refusal.get().status() == FileStatus.DUPLICATE) {
      planner.removeRows(entry.path());
    }
    // A later version that is held or failed keeps its verdict.
    if (isLatestAccepted(entry) || refusal.isPresent()) {
      planner.setVerdict(entry.path(), refusal.orElse(Verdict.LOADED));
    }
  }

  /** A file that lost to a newer one counts again once its table follows keys from file to file. */
  private boolean isReloaded(FileEntry entry) {
    return !entry.shownVersions().isEmpty()
        || (entry.verdict().waitsFor() == null
            && entry
                .contributions()
                .map(contribution -> config.contracts().get(contribution.table()))
                .anyMatch(contract -> contract != null && contract.isKeyedAcrossFiles()));
  }

  /**
   * A held file if the contracts have changed. A failed one only when asked for by name, since it
   * may have failed by taking a worker down.
   */
  private boolean isRetried(FileEntry entry, Filter filter) {
    boolean mayLoadNow =
        entry.status() == FileStatus.HELD && !entry.latest().config().equals(config.fingerprint());
    return (filter.file() != null || mayLoadNow)
        && entry.status().needsAttention()
        && entry.latest().file().sha256() != null;
  }

  private static boolean isLatestAccepted(FileEntry entry) {
    return entry.version(entry.latest().file().sha256()).isPresent();
  }

  private static boolean contributesTo(FileEntry entry, Set<String> tables) {
    return entry
        .shownContributions()
        .anyMatch(contribution -> tables.contains(contribution.table()));
  }
}
