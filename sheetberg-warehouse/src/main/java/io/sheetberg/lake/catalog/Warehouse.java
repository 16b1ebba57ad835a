package io.sheetberg.lake.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.store.Locations;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.support.SetupException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.FileIO;

/**
 * An open warehouse: its catalog, its tables' files, and the job's own files beside them.
 * Thread-safe.
 */
public final class Warehouse implements AutoCloseable {
  /** The version of everything that is stored: tables, ledger, intents and archive. */
  public static final int FORMAT_VERSION = 1;

  /** The folder of the job's own files. */
  public static final String OWN_FILES = "_sheetberg/";

  static final String TABLES = "tables/";
  public static final String FORMAT_PROPERTY = "sheetberg.format-version";
  public static final String HOME_PROPERTY = "sheetberg.warehouse";
  private static final String HOME_KEY = OWN_FILES + "home";

  private final WarehouseSpec spec;
  private final Store store;
  private final String home;
  private final Catalog catalog;
  private final FileIO files;

  private Warehouse(WarehouseSpec spec, Store store, String home) {
    this.spec = spec;
    this.store = store;
    this.home = home;
    Catalogs catalogs = new Catalogs(spec, home);
    this.catalog = catalogs.catalog();
    this.files = catalogs.files();
  }

  /** Opens a warehouse that exists, and writes nothing. */
  public static Warehouse open(WarehouseSpec spec) {
    Store store = spec.openStore();
    Optional<String> home = store.readText(HOME_KEY);
    if (home.isEmpty()) {
      store.close();
      throw new SetupException(
          "There is no warehouse at "
              + spec.location()
              + ". Load some files with `sheetberg ingest`, or name it with --warehouse.");
    }
    return new Warehouse(spec, store, home.get());
  }

  /** Opens a warehouse, making it and its database first if need be. */
  public static Warehouse create(WarehouseSpec spec) {
    try (Store store = spec.openStore()) {
      if (store.find(HOME_KEY).isEmpty()) {
        store.create(HOME_KEY, Locations.uri(spec.location()).getBytes(UTF_8));
      }
    }
    Warehouse warehouse = open(spec);
    try {
      warehouse.createDatabase();
      return warehouse;
    } catch (RuntimeException e) {
      warehouse.close();
      throw e;
    }
  }

  public WarehouseSpec spec() {
    return spec;
  }

  /** Whether the catalog is Glue, by its own API or by its REST endpoint. */
  public boolean isOnGlue() {
    return catalog.getClass().getSimpleName().equals("GlueCatalog")
        || spec.catalog().getOrDefault("uri", "").startsWith("https://glue.");
  }

  public Store store() {
    return store;
  }

  /** The table as it is now. One that has lost its metadata file is gone, as if it were dropped. */
  public Optional<Table> table(String name) {
    Table table;
    try {
      table = catalog.loadTable(identifier(name));
    } catch (NoSuchTableException | NoSuchNamespaceException | NotFoundException e) {
      return Optional.empty();
    }
    int format = Integer.parseInt(table.properties().getOrDefault(FORMAT_PROPERTY, "0"));
    if (format > FORMAT_VERSION) {
      throw new SetupException(
          "Cannot open table %s: it has format version %s, and this release reads up to %s. Upgrade Sheetberg."
              .formatted(name, format, FORMAT_VERSION));
    }
    return Optional.of(table);
  }

  /** As {@link #table}, and empty too for a table that this warehouse did not make. */
  public Optional<Table> ownTable(String name) {
    return table(name).filter(this::owns);
  }

  /** Whether this warehouse made the table. A database may hold others, which are never changed. */
  public boolean owns(Table table) {
    return home.equals(table.properties().get(HOME_PROPERTY));
  }

  /** Whether the name is that of a table, Iceberg or not, that this warehouse did not make. */
  public boolean isTaken(String name) {
    try {
      return !owns(catalog.loadTable(identifier(name)));
    } catch (NoSuchTableException | NoSuchNamespaceException | NotFoundException e) {
      return e instanceof NoSuchIcebergTableException;
    }
  }

  /** Removes staged files that no commit will take. */
  public void discard(Collection<StagedFile> staged) {
    staged.forEach(file -> files.deleteFile(file.location()));
  }

  public List<String> tableNames() {
    try {
      return catalog.listTables(Namespace.of(spec.database())).stream()
          .map(TableIdentifier::name)
          .sorted()
          .toList();
    } catch (NoSuchNamespaceException e) {
      return List.of();
    }
  }

  /** The Iceberg metadata files in the folder of a table, or of all tables if the name is empty. */
  public List<StoredFile> metadataFiles(String table) {
    List<StoredFile> found = new ArrayList<>();
    store.list(
        table.isEmpty() ? TABLES : TABLES + table + "/metadata/",
        folder -> !folder.endsWith("/data/") || folder.equals(TABLES + "data/"),
        file -> {
          if (file.key().endsWith(".metadata.json")) {
            found.add(file);
          }
        });
    return found;
  }

  /** Every file in a table's folder. */
  public List<StoredFile> filesOf(String table) {
    return store.list(TABLES + table + "/");
  }

  /** Whether a warehouse has been made at this location. */
  public static boolean exists(WarehouseSpec spec) {
    try (Store store = spec.openStore()) {
      return store.find(HOME_KEY).isPresent();
    }
  }

  public Catalog catalog() {
    return catalog;
  }

  public FileIO files() {
    return files;
  }

  public String home() {
    return home;
  }

  public TableIdentifier identifier(String table) {
    return TableIdentifier.of(spec.database(), table);
  }

  public String location(String table) {
    return home + "/" + TABLES + table;
  }

  @Override
  public void close() {
    try (store;
        files) {
      if (catalog instanceof Closeable closeable) {
        closeable.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Makes the database, unless it exists. */
  public void createDatabase() {
    Namespace database = Namespace.of(spec.database());
    if (catalog instanceof SupportsNamespaces databases && !databases.namespaceExists(database)) {
      try {
        databases.createNamespace(database, new HashMap<>());
      } catch (RuntimeException e) {
        // Catalogs differ in how they say that another job was quicker.
        if (!databases.namespaceExists(database)) {
          throw e;
        }
      }
    }
  }
}
