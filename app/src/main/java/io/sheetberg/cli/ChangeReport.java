package io.sheetberg.cli;

import io.sheetberg.health.HealthTable;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.settings.Settings;
import io.sheetberg.status.OverviewText;
import io.sheetberg.status.RunSummary;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;

/** The end of a command that has changed files without running the job. */
final class ChangeReport {
  private ChangeReport() {}

  /** Brings {@code ingest_health} up to date, prints the summary, and returns the exit status. */
  static int print(Settings settings, Collection<FileEntry> changed, PrintWriter out) {
    RunSummary summary = RunSummary.of(updateHealth(settings), changed);
    List<FileEntry> waiting = summary.changed().needingAttention();
    OverviewText.summary(summary, out);
    OverviewText.attention(waiting, out);
    return waiting.isEmpty() ? Sheetberg.DONE : Sheetberg.FILE_NEEDS_ATTENTION;
  }

  static WarehouseStatus updateHealth(Settings settings) {
    try (Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      WarehouseStatus status = WarehouseStatus.read(warehouse, settings.config());
      HealthTable.update(warehouse, status);
      return status;
    }
  }
}
