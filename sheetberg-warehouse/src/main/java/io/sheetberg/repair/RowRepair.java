package io.sheetberg.repair;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Generations;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.ledger.FedTables;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.load.Loader;
import io.sheetberg.replay.Restore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Finds lost tables and data files, and loads their rows again from the archive. */
final class RowRepair {
  private final Warehouse warehouse;
  private final Config config;
  private final Set<String> unreadable;
  private final List<KeyedRepair> keyed = new ArrayList<>();
  private final Set<String> keyedNames = new HashSet<>();
  private final Set<String> lostBytes;
  private final Consumer<Finding> findings;
  private final Map<String, TableFiles> tables = new TreeMap<>();
  private final SetMultimap<String, String> affected = LinkedHashMultimap.create();
  private final Map<String, Long> expectedRows = new TreeMap<>();
  private final Set<String> withoutBytes = new TreeSet<>();

  /**
   * Checks nothing yet.
   *
   * @param unreadable tables that have been reported already
   * @param lostBytes the hashes that the archive lacks
   */
  RowRepair(
      Warehouse warehouse,
      Config config,
      Set<String> unreadable,
      Set<String> lostBytes,
      Consumer<Finding> findings) {
    this.warehouse = warehouse;
    this.config = config;
    this.unreadable = unreadable;
    this.lostBytes = lostBytes;
    this.findings = findings;
  }

  /** Returns whether there is anything to restore. */
  boolean check() {
    long before = Journal.generation(warehouse);
    for (String name : Sets.difference(Set.copyOf(warehouse.tableNames()), unreadable)) {
      warehouse
          .ownTable(name)
          .ifPresent(table -> tables.put(name, TableFiles.of(warehouse, name, table)));
    }
    for (KeyedRepair repair : KeyedRepair.of(config, tables)) {
      keyedNames.addAll(repair.names());
      if (repair.isNeeded() && Collections.disjoint(repair.names(), unreadable)) {
        keyed.add(repair);
        findings.accept(repair.finding());
      }
    }
    tables.keySet().removeAll(keyedNames);
    long generation = LedgerTable.readEntries(warehouse, 0, this::add);
    for (String name : new TreeSet<>(Sets.union(affected.keySet(), tables.keySet()))) {
      TableFiles files = tables.get(name);
      if (keyedNames.contains(name)) {
        continue;
      }
      if (files == null || !files.lost().isEmpty()) {
        report(name, files == null ? "Table " + name + " is gone." : files.describeLoss(name));
      } else if (generation == before && Generations.reached(files.table()) <= generation) {
        compareRows(name, files);
      }
    }
    for (String path : withoutBytes) {
      findings.accept(
          Finding.lost(
              "Rows of " + path + " may be gone, and the archive has lost the file too.",
              "It is marked as failed. Send it again, or retract it."));
    }
    return !affected.isEmpty()
        || !keyed.isEmpty()
        || tables.values().stream().anyMatch(files -> !files.lost().isEmpty());
  }

  /** Swaps the lost data files for new ones in one generation, so no reader misses their rows. */
  void restore() {
    Map<String, Set<String>> lostFiles =
        new TreeMap<>(Maps.transformValues(tables, TableFiles::lostLocations));
    lostFiles.values().removeIf(Set::isEmpty);
    keyed.forEach(repair -> lostFiles.put(repair.table(), repair.lostFiles()));
    try (Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      List<FileEntry> changed =
          new Restore(warehouse, loader, coordinator, config)
              .run(new TreeSet<>(affected.values()), lostFiles, rebuilt());
      changed.stream()
          .filter(entry -> Restore.hasFailed(entry) && !withoutBytes.contains(entry.path()))
          .forEach(
              entry ->
                  findings.accept(
                      Finding.lost(
                          entry.path() + " cannot be loaded again.",
                          String.valueOf(entry.verdict().reason()))));
    }
  }

  private void add(FileEntry entry) {
    for (String name : Sets.difference(FedTables.of(entry), unreadable)) {
      TableFiles files = tables.get(name);
      boolean isAffected =
          keyedNames.contains(name)
              ? rebuilt().contains(name)
              : files == null || files.mayHaveLost(entry.path());
      if (isAffected) {
        affected.put(name, entry.path());
        if (entry.shownVersions().stream()
            .anyMatch(version -> lostBytes.contains(version.sha256()))) {
          withoutBytes.add(entry.path());
        }
      }
    }
    entry
        .shownContributions()
        .forEach(given -> expectedRows.merge(given.table(), given.valid(), Long::sum));
  }

  private Set<String> rebuilt() {
    return keyed.stream()
        .filter(KeyedRepair::isRebuilt)
        .map(KeyedRepair::table)
        .collect(Collectors.toSet());
  }

  private void report(String name, String problem) {
    findings.accept(
        name.equals(AuditTables.EVENTS.table())
            ? Finding.lost(problem, "Those events are gone. The others can be read again.")
            : Finding.restorable(
                problem,
                "The files that may have had rows there (%s) are loaded again from the archive."
                    .formatted(affected.get(name).size())));
  }

  private void compareRows(String name, TableFiles files) {
    Long expected = expectedRows.get(name);
    OptionalLong rows = files.rows();
    if (expected != null && rows.isPresent() && rows.getAsLong() != expected) {
      findings.accept(
          new Finding(
              Finding.Outlook.NOTE,
              "Table %s has %s rows, and the ledger counts %s."
                  .formatted(name, rows.getAsLong(), expected),
              "Unless another engine changed them on purpose, run `sheetberg replay --table %s`."
                  .formatted(name)));
    }
  }
}
