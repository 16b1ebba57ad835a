package io.sheetberg.cli;

import static io.sheetberg.terminal.TerminalText.count;

import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.coordinator.Pruner;
import io.sheetberg.coordinator.Replay;
import io.sheetberg.coordinator.TitleUpgrade;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.load.Loader;
import io.sheetberg.settings.Settings;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** A replay and the pruning after it, as {@code replay} and {@code draft --apply} make them. */
record ReplayRun(Settings settings, Collection<FileEntry> changed, Pruner.Dropped dropped) {

  static final Replay.Filter EVERYTHING = new Replay.Filter(null, null, null);

  static ReplayRun of(Settings settings, Replay.Filter filter) {
    Map<String, FileEntry> changed = new TreeMap<>();
    try (Warehouse warehouse = Warehouse.open(settings.warehouse());
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      TitleUpgrade.before(filter, warehouse);
      new Replay(warehouse, loader, coordinator, settings.config())
          .run(filter, entries -> entries.forEach(entry -> changed.put(entry.path(), entry)));
      Set<String> touched = coordinator.takeChangedTables();
      Pruner.Dropped dropped =
          new Pruner(warehouse, coordinator, settings.config())
              .prune(
                  table ->
                      filter.equals(EVERYTHING)
                          || touched.contains(table)
                          || table.equals(filter.table()));
      return new ReplayRun(settings, changed.values(), dropped);
    }
  }

  boolean isEmpty() {
    return changed.isEmpty() && dropped.isEmpty();
  }

  /** Returns the exit status. */
  int print(PrintWriter out) {
    if (!dropped.tables().isEmpty()) {
      out.printf(
          "Dropped %s that no file feeds: %s.%n",
          count(dropped.tables().size(), "table"), String.join(", ", dropped.tables()));
    }
    dropped
        .columns()
        .forEach(
            (table, columns) ->
                out.printf(
                    "Dropped %s of %s that no file fills: %s.%n",
                    count(columns.size(), "column"), table, String.join(", ", columns)));
    return ChangeReport.print(settings, changed, out);
  }
}
