package io.sheetberg.status;

import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.LedgerTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The state of a whole warehouse, as {@code status} reports it.
 *
 * @param outdated the files that were loaded under other contracts than today's, by path
 */
public record WarehouseStatus(Overview overview, List<String> outdated) {
  public static WarehouseStatus read(Warehouse warehouse, Config config) {
    Overview overview = new Overview();
    List<String> outdated = new ArrayList<>();
    LedgerTable.readEntries(
        warehouse,
        0,
        entry -> {
          overview.add(entry);
          if (entry.isOutdatedBy(config)) {
            outdated.add(entry.path());
          }
        });
    Collections.sort(outdated);
    return new WarehouseStatus(overview, outdated);
  }
}
