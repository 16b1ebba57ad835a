package io.sheetberg.cli;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.query.Query;
import io.sheetberg.settings.Settings;
import io.sheetberg.status.LandingCheck;
import io.sheetberg.status.OverviewJson;
import io.sheetberg.status.OverviewText;
import io.sheetberg.terminal.TerminalText;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "status",
    description =
        "Shows the tables, what could change their sums, and each failed or held file with its fix.",
    footer = {"  sheetberg status", "  sheetberg status --json"})
final class StatusCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;
  @Mixin private LocationOptions locations;

  @Option(names = "--json", description = "Prints one JSON object.")
  private boolean json;

  @Override
  public Integer call() {
    Settings settings = locations.settings();
    WarehouseStatus status;
    try (Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      status = WarehouseStatus.readAndCheck(warehouse, settings.config());
    }
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(OverviewJson.of(status));
    } else {
      OverviewText.status(status, out);
      for (String fault : Query.viewFaults(settings)) {
        out.println();
        fault.lines().map(TerminalText::safe).forEach(out::println);
      }
    }
    boolean isStuck =
        status.cautions().stream()
            .anyMatch(caution -> caution.kind() == CautionKind.WAREHOUSE_STUCK);
    return isStuck || LandingCheck.anyPresent(settings, status.overview().needingAttention())
        ? Sheetberg.FILE_NEEDS_ATTENTION
        : Sheetberg.DONE;
  }
}
