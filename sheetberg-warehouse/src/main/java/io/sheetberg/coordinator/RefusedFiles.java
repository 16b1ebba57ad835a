package io.sheetberg.coordinator;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.RefusedChange;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.FedTables;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.LaterRetry;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.StagedVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the files to hold when a table refuses a commit, so that the others can load. A catalog
 * does not say which file it minds, so each refusal by a table holds more: first the files that
 * change its columns, then all that change its rows, and at last all in the commit.
 */
final class RefusedFiles {
  private static final int MOST_REREADS = 3;

  private final Warehouse warehouse;
  private final Ledger ledger;
  private final Map<String, String> reasons = new HashMap<>();
  private int rereads;
  private long stagedFilesLostAt;

  RefusedFiles(Warehouse warehouse, Ledger ledger) {
    this.warehouse = warehouse;
    this.ledger = ledger;
  }

  /** Prepares another try after a refusal, or throws it if nothing is left to try. */
  void learn(RefusedChange refusal, List<Bundle> bundles) {
    if (refusal.isStagedFileLost() && rereads++ < MOST_REREADS) {
      stagedFilesLostAt = System.currentTimeMillis();
      return;
    }
    List<StagedVersion> left =
        bundles.stream()
            .flatMap(bundle -> bundle.readings().stream())
            .filter(file -> file.version() != null && !reasons.containsKey(file.path()))
            .toList();
    String table = refusal.table();
    Set<String> columns = columns(table);
    List<Predicate<StagedVersion>> suspicions =
        List.of(
            file -> addsColumns(file, table, columns),
            file -> changesRows(file, table),
            file -> true);
    suspicions.stream()
        .map(isSuspect -> left.stream().filter(isSuspect).toList())
        .filter(suspects -> !suspects.isEmpty())
        .findFirst()
        .orElseThrow(() -> refusal)
        .forEach(file -> reasons.put(file.path(), String.valueOf(refusal.getMessage())));
  }

  /** The bundles with the suspects held, and due to be read again if staged files were lost. */
  List<Bundle> apply(List<Bundle> bundles) {
    if (reasons.isEmpty() && rereads == 0) {
      return bundles;
    }
    List<Bundle> changed = new ArrayList<>();
    for (Bundle bundle : bundles) {
      // Each file keeps its place, as a container's members are those that follow it.
      List<StagedVersion> files = bundle.readings().stream().map(this::heldIfSuspect).toList();
      // The planner reads a file again if its bundle is too old to be trusted.
      boolean isLost = bundle.startedAt() <= stagedFilesLostAt;
      changed.add(new Bundle(files, bundle.files(), isLost ? 0 : bundle.startedAt()));
    }
    return changed;
  }

  private StagedVersion heldIfSuspect(StagedVersion file) {
    String reason = file.version() == null ? null : reasons.get(file.path());
    return reason == null ? file : file.held(LaterRetry.reason(reason));
  }

  private Set<String> columns(String table) {
    return warehouse
        .table(table)
        .map(found -> RecordTables.businessColumns(found.schema()).keySet())
        .orElse(Set.of());
  }

  private static boolean addsColumns(StagedVersion file, String table, Set<String> columns) {
    return file.targets().stream()
        .filter(target -> target.table().equals(table))
        .flatMap(target -> target.columns().stream())
        .anyMatch(column -> !columns.contains(column.name()));
  }

  private boolean changesRows(StagedVersion file, String table) {
    Stream<AcceptedVersion> earlier =
        ledger.entry(file.path()).stream().flatMap(entry -> entry.shownVersions().stream());
    return Stream.concat(earlier, Stream.of(Objects.requireNonNull(file.version())))
        .anyMatch(version -> FedTables.of(version).contains(table));
  }
}
