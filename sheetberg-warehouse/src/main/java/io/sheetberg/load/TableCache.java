package io.sheetberg.load;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.DataFileWriter;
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

  DataFileWriter writer(TableShape shape) {
    return DataFileWriter.forShape(warehouse, shape, table(shape.table()));
  }
}
