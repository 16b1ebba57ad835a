package io.sheetberg.lake.catalog;

import io.sheetberg.store.Store;
import java.io.Serializable;
import java.util.Map;

/**
 * Where the tables are.
 *
 * @param catalog Iceberg catalog properties; without a {@code type} or {@code catalog-impl}, Glue
 *     for a location on S3 and SQLite for a folder
 */
public record WarehouseSpec(String location, Map<String, String> catalog, String database)
    implements Serializable {
  public WarehouseSpec {
    catalog = Map.copyOf(catalog);
  }

  /** The warehouse's files, without its catalog. The caller closes the store. */
  public Store openStore() {
    return Store.at(location, catalog);
  }
}
