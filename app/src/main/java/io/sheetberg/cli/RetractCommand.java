package io.sheetberg.cli;

import com.google.common.collect.Lists;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.load.Loader;
import io.sheetberg.purge.Purge;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.status.OverviewText;
import io.sheetberg.support.SetupException;
import io.sheetberg.terminal.TerminalText;
import io.sheetberg.values.NearMatch;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "retract",
    description = "Takes a file's rows out of every table. It stays out until its content changes.",
    footer = "  sheetberg retract sales/Sales_2025-03.xlsx")
final class RetractCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;

  @Parameters(
      paramLabel = "FILE",
      description = "Its source_file, or its path in the landing area.")
  private String file;

  @Option(
      names = "--purge",
      description =
          "Also erase its archived bytes, its events and the snapshots that had its rows.")
  private boolean purge;

  @Override
  public Integer call() {
    Settings settings = locations.settings();
    PrintWriter out = spec.commandLine().getOut();
    int status = Sheetberg.DONE;
    try (Warehouse warehouse = Warehouse.open(settings.warehouse());
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      FileEntry entry = find(coordinator.ledger(), settings);
      List<FileEntry> retracted = Lists.newArrayList(entry);
      retracted.addAll(coordinator.ledger().membersOf(entry.path()));
      Purge.Result purged =
          purge ? new Purge(warehouse, coordinator, settings.config()).run(entry.path()) : null;
      List<FileEntry> changed =
          purged == null ? coordinator.retract(settings.config(), entry.path()) : purged.changed();
      out.println(
          TerminalText.safe(
              "Retracted %s: %s and %s are out."
                  .formatted(
                      entry.path(),
                      TerminalText.count(
                          retracted.stream().mapToLong(FileEntry::rowsValid).sum(), "valid row"),
                      TerminalText.count(
                          retracted.stream().mapToLong(FileEntry::rowsInvalid).sum(),
                          "invalid row"))));
      changed.stream()
          .filter(other -> !other.path().equals(entry.path()))
          .forEach(other -> out.println(OverviewText.line(other)));
      if (purged != null) {
        status = print(purged, out);
      }
    }
    ChangeReport.updateHealth(settings);
    return status;
  }

  private static int print(Purge.Result purged, PrintWriter out) {
    out.println(
        "Erased %s, and the older snapshots of %s. Delete the file in the landing area yourself."
            .formatted(
                TerminalText.count(purged.versions(), "archived version"),
                TerminalText.count(purged.tables().size(), "table")));
    purged.leftovers().forEach(leftover -> out.println(TerminalText.safe(leftover)));
    return purged.leftovers().isEmpty() ? Sheetberg.DONE : Sheetberg.FILE_NEEDS_ATTENTION;
  }

  private FileEntry find(Ledger ledger, Settings settings) {
    return ledger
        .entry(file)
        .or(() -> ResolvedArea.pathOf(file, settings.knownAreas()).flatMap(ledger::entry))
        .orElseThrow(
            () -> {
              String near = NearMatch.of(file, ledger.paths());
              return new SetupException(
                  "The ledger has no file "
                      + file
                      + "."
                      + (near == null ? "" : " Did you mean " + near + "?"));
            });
  }
}
