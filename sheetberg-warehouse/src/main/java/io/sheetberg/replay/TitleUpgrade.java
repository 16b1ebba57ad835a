package io.sheetberg.replay;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.TableDefaults;
import io.sheetberg.ledger.AuditTables;
import java.util.List;

/** Lets the tables of release 0.1 take periods from titles, once all their files reload. */
public final class TitleUpgrade {

  private TitleUpgrade() {}

  /** Marks the tables that a replay is about to load in full. */
  public static void before(Replay.Filter filter, Warehouse warehouse) {
    if (filter.period() != null || filter.file() != null) {
      return;
    }
    for (String name : filter.table() == null ? warehouse.tableNames() : List.of(filter.table())) {
      warehouse
          .ownTable(name)
          .filter(table -> !AuditTables.isInternal(name))
          .filter(table -> !table.properties().containsKey(TableDefaults.READS_TITLES))
          .ifPresent(
              table -> table.updateProperties().set(TableDefaults.READS_TITLES, "true").commit());
    }
  }
}
