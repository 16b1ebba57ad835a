package io.sheetberg.health;

import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.support.Threads;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the tables that have lost a file. It reads every manifest and lists every table's folder,
 * so only {@code status} runs it.
 */
final class LostFiles implements CautionCheck {
  private final Warehouse warehouse;
  private final Set<String> fed = new HashSet<>();

  LostFiles(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  @Override
  public void add(FileEntry entry) {
    entry.contributions().forEach(contribution -> fed.add(contribution.table()));
  }

  @Override
  public List<Caution> cautions(Overview overview) {
    // The database may hold other people's tables, which this user may not read.
    Set<String> own = new HashSet<>();
    fed.forEach(table -> own.addAll(KeyedTables.withAllCompanions(table)));
    List<String> tables =
        warehouse.tableNames().stream()
            .filter(table -> own.contains(table) || AuditTables.isInternal(table))
            .toList();
    return Threads.map("check", 8, tables, this::check).stream().flatMap(Optional::stream).toList();
  }

  private Optional<Caution> check(String table) {
    try {
      DataFileChecks.requireWhole(warehouse, table);
      return Optional.empty();
    } catch (DamagedTableException damage) {
      return Optional.of(StuckWarehouse.caution(damage));
    }
  }
}
