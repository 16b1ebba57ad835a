package io.sheetberg.lake.rows;

import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.lake.schema.TableDefaults;
import io.sheetberg.lake.schema.TableShape;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.Table;

/** Each table as it was when first asked for. Thread-safe. */
public final class TableCache {
  private final Warehouse warehouse;
  private final Map<String, Optional<Table>> tables = new ConcurrentHashMap<>();

  public TableCache(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public Optional<Table> table(String name) {
    return tables.computeIfAbsent(name, warehouse::table);
  }

  /** What reading a file needs to know of the tables. */
  public KnownColumns known() {
    return KnownColumns.of(
        name ->
            table(name).map(table -> RecordTables.businessColumns(table.schema())).orElse(Map.of()),
        name ->
            table(name)
                .filter(table -> !table.properties().containsKey(TableDefaults.READS_TITLES))
                .isPresent());
  }

  public DataFileWriter writer(TableShape shape) {
    return DataFileWriter.forShape(warehouse, shape, table(shape.table()));
  }
}
