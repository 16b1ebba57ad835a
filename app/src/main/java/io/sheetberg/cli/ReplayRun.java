package io.sheetberg.cli;

import static io.sheetberg.terminal.TerminalText.count;

import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.load.Loader;
import io.sheetberg.replay.Pruner;
import io.sheetberg.replay.Replay;
import io.sheetberg.replay.ReplayRequest;
import io.sheetberg.replay.TitleUpgrade;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.SetupException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A replay and the pruning after it, as {@code replay} and {@code draft --apply} make them. */
record ReplayRun(Settings settings, Collection<FileEntry> changed, Pruner.Dropped dropped) {

  static final Replay.Filter EVERYTHING = new Replay.Filter(null, null, null);

  /** A job on S3 looks for requests once a minute. */
  private static final Duration TIME_TO_BEGIN = Duration.ofMinutes(3);

  static ReplayRun of(Settings settings, Replay.Filter filter) {
    return of(settings, filter, null);
  }

  /** Replays in this process or, with a request, has a running job do it. */
  static ReplayRun of(Settings settings, Replay.Filter filter, @Nullable ReplayRequest request) {
    Map<String, FileEntry> changed = new TreeMap<>();
    try (Warehouse warehouse = Warehouse.open(settings.warehouse());
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      TitleUpgrade.before(filter, warehouse);
      Set<String> touched = new TreeSet<>();
      if (request == null) {
        new Replay(warehouse, loader, coordinator, settings.config())
            .run(filter, entries -> entries.forEach(entry -> changed.put(entry.path(), entry)));
        touched.addAll(coordinator.takeChangedTables());
      } else {
        ReplayRequest.Answer answer = request.send(warehouse.store(), TIME_TO_BEGIN);
        if (answer.failure() != null) {
          throw new SetupException(answer.failure());
        }
        Ledger ledger = coordinator.ledger();
        answer.paths().forEach(path -> changed.put(path, ledger.entry(path).orElseThrow()));
        touched.addAll(answer.tables());
      }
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
