package io.sheetberg.health;

import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.load.RecordTables;
import io.sheetberg.support.Threads;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;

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
    Set<String> own = new HashSet<>(fed);
    for (String table : fed) {
      own.addAll(List.of(table + RecordTables.INVALID, table + RecordTables.RAW));
      own.addAll(KeyedTables.companionsOf(table));
    }
    List<String> tables =
        warehouse.tableNames().stream()
            .filter(table -> own.contains(table) || table.startsWith("ingest_"))
            .toList();
    ExecutorService threads = Threads.pool("check", 8);
    try {
      return Threads.map(threads, tables, this::check).stream().flatMap(Optional::stream).toList();
    } finally {
      Threads.stop(threads);
    }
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
