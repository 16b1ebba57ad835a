package io.sheetberg.cli;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.settings.Settings;
import io.sheetberg.status.Overview;
import io.sheetberg.status.OverviewJson;
import io.sheetberg.status.OverviewText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description =
        "Shows tables, counts, missing periods, and each failed or held file with its fix.",
    footer = {"  sheetberg status", "  sheetberg status --json"})
final class StatusCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions places;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Override
  public Integer call() {
    Settings settings = places.settings();
    Overview overview = new Overview();
    List<String> outdated = new ArrayList<>();
    try (Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      LedgerTable.readEntries(
          warehouse,
          0,
          entry -> {
            overview.add(entry);
            if (entry.isOutdatedBy(settings.config())) {
              outdated.add(entry.path());
            }
          });
    }
    Collections.sort(outdated);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(OverviewJson.of(overview, outdated));
    } else {
      OverviewText.status(overview, outdated, out);
    }
    boolean isWaiting =
        !overview.needingAttention().isEmpty()
            && LandingCheck.anyPresent(settings, overview.needingAttention());
    return isWaiting ? Sheetberg.FILE_NEEDS_ATTENTION : Sheetberg.DONE;
  }
}
