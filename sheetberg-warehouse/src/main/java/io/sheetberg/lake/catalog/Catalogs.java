package io.sheetberg.lake.catalog;

import com.google.common.reflect.Reflection;
import io.sheetberg.store.Locations;
import io.sheetberg.support.SetupException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.io.FileIO;
import org.sqlite.JDBC;

/** Turns a warehouse's settings into an Iceberg catalog and the access to its files. */
final class Catalogs {
  private static final String NAME = "sheetberg";
  private static final String TYPE = CatalogUtil.ICEBERG_CATALOG_TYPE;

  private final Map<String, String> properties;

  /**
   * @param home the location that the tables' metadata records
   */
  Catalogs(WarehouseSpec spec, String home) {
    properties = new HashMap<>(spec.catalog());
    boolean onS3 = Locations.isS3(spec.location());
    if (!properties.containsKey(CatalogProperties.CATALOG_IMPL)) {
      properties.putIfAbsent(TYPE, onS3 ? "glue" : "local");
    }
    if ("local".equals(properties.get(TYPE))) {
      if (onS3) {
        throw new SetupException(
            "Cannot keep a local catalog for " + spec.location() + ". Use `catalog: glue`.");
      }
      // On a cluster, DriverManager does not look for drivers in the job's jar.
      Reflection.initialize(JDBC.class);
      properties.put(TYPE, CatalogUtil.ICEBERG_CATALOG_TYPE_JDBC);
      properties.put(
          CatalogProperties.URI, "jdbc:sqlite:" + Path.of(spec.location(), "catalog.db"));
      properties.put("jdbc.schema-version", "V1");
      properties.put("jdbc.busy_timeout", "60000");
      // SQLite has one writer at a time, and its waiting connections poll.
      properties.put(CatalogProperties.CLIENT_POOL_SIZE, "1");
    }
    // To a REST catalog, `warehouse` is the name of one of its catalogs.
    if (!CatalogUtil.ICEBERG_CATALOG_TYPE_REST.equals(properties.get(TYPE))) {
      properties.putIfAbsent(CatalogProperties.WAREHOUSE_LOCATION, home);
    }
    // By name, so that a run on a folder loads nothing of AWS.
    properties.putIfAbsent("client.factory", "io.sheetberg.aws.IcebergClients");
    if (onS3) {
      properties.putIfAbsent(CatalogProperties.FILE_IO_IMPL, "org.apache.iceberg.aws.s3.S3FileIO");
    } else {
      properties.putIfAbsent(CatalogProperties.FILE_IO_IMPL, FolderFileIO.class.getName());
      properties.put(FolderFileIO.HOME, home);
      properties.put(FolderFileIO.FOLDER, spec.location());
    }
  }

  Catalog catalog() {
    return CatalogUtil.buildIcebergCatalog(NAME, properties, null);
  }

  /** For data files of tables that do not exist yet. */
  FileIO files() {
    return CatalogUtil.loadFileIO(properties.get(CatalogProperties.FILE_IO_IMPL), properties, null);
  }
}
