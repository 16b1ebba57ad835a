package io.sheetberg.repair;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Generations;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.support.SetupException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.iceberg.Table;

/**
 * Makes a ledger that has lost entries fit the tables again. Nothing else says which archived bytes
 * were which file, so an entry comes back only when its file is loaded again from the landing area.
 * The rows of such a file are taken out first, or they would count twice.
 *
 * @param unreadable tables to leave alone
 */
record LedgerRepair(
    Warehouse warehouse, LandingFiles landing, Set<String> unreadable, Consumer<Finding> findings) {
  private static final int MOST_NAMED = 5;

  /** Returns whether the ledger can be read, and is not behind the tables. */
  boolean run(boolean mends) {
    Map<String, Table> tables = new TreeMap<>();
    for (String name : warehouse.tableNames()) {
      if (!unreadable.contains(name)) {
        warehouse.ownTable(name).ifPresent(table -> tables.put(name, table));
      }
    }
    long newest = tables.values().stream().mapToLong(Generations::reached).max().orElse(0);
    // Read last, and after a look for an open commit, so that a running job's progress is no
    // damage.
    boolean isOpen = tables.containsKey(Journal.LEDGER) && Journal.openSince(warehouse).isPresent();
    Optional<TableFiles> ledger =
        warehouse
            .table(Journal.LEDGER)
            .map(table -> TableFiles.of(warehouse, Journal.LEDGER, table));
    long reached = ledger.map(files -> Generations.reached(files.table())).orElse(0L);
    Set<String> lostFiles = ledger.map(TableFiles::lostLocations).orElse(Set.of());
    boolean isLost =
        ledger.isEmpty() ? Journal.isLedgerLost(warehouse) : newest > reached + (isOpen ? 1 : 0);
    if (!isLost && lostFiles.isEmpty()) {
      return true;
    }
    Set<String> known = ledger.map(TableFiles::sources).orElse(Set.of());
    tables.remove(Journal.LEDGER);
    tables.remove(AuditTables.EVENTS.table());
    // ingest_health has no generation: it names files, but has none of their rows.
    tables
        .values()
        .removeIf(
            table ->
                Generations.reached(table) == 0 || table.schema().findField(Lineage.FILE) == null);
    Set<String> forgotten = new TreeSet<>();
    tables.forEach(
        (name, table) -> forgotten.addAll(TableFiles.of(warehouse, name, table).sources()));
    forgotten.removeAll(known);
    Set<String> reloadable =
        forgotten.stream()
            .filter(
                path -> landing.deliveryOf(path).filter(file -> !known.contains(file)).isPresent())
            .collect(Collectors.toSet());
    report(reloadable, Sets.difference(forgotten, reloadable));
    if (mends) {
      commit(tables.keySet(), reloadable, lostFiles, Math.max(newest, reached) + 1);
    }
    return mends;
  }

  private void report(Set<String> reloadable, Set<String> gone) {
    findings.accept(
        Finding.restorable(
            "The ledger has lost entries.",
            "The rows of those files that are still in the landing area (%s) are taken out. Run `sheetberg ingest`, or restart the job, to load them again, and retract again what was retracted."
                .formatted(reloadable.size())));
    if (!gone.isEmpty()) {
      findings.accept(
          Finding.lost(
              "The ledger has lost the entries of files that have left the landing area (%s): %s."
                  .formatted(gone.size(), String.join(", ", Iterables.limit(gone, MOST_NAMED))),
              "Their rows stay, but cannot be corrected or replayed. Delete them with another engine before such a file is sent again."));
    }
  }

  private void commit(Set<String> tables, Set<String> paths, Set<String> lostFiles, long first) {
    List<TableChange> changes = new ArrayList<>();
    for (String table : tables) {
      changes.add(TableChange.none(TableShape.unchanged(table)).mending(Set.of(), paths));
    }
    changes.add(TableChange.none(AuditTables.FILES).mending(lostFiles, Set.of()));
    try (Journal journal = new Journal(warehouse)) {
      // The number may belong to an intent that the lost ledger never reached.
      for (long generation = first; generation <= first + 1; generation++) {
        if (journal.commit(generation, changes, null)) {
          return;
        }
      }
    }
    throw new SetupException("A job is writing to this warehouse. Stop it, and repair again.");
  }
}
