package io.sheetberg.repair;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.collect.Sets;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.lake.journal.Generations;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.store.StoredFile;
import io.sheetberg.support.Json;
import io.sheetberg.support.SetupException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.StaticTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.exceptions.NotFoundException;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/** Makes the catalog list each table whose metadata is in the warehouse, and no unreadable one. */
record CatalogRepair(Warehouse warehouse, boolean mends, Consumer<Finding> findings) {
  /**
   * A failed commit leaves a metadata file behind too, with the version number of the one that won.
   * So the generation decides first.
   */
  private static final Comparator<Table> NEWEST_FIRST =
      Comparator.comparingLong(Generations::reached)
          .thenComparingLong(Generations::undone)
          .thenComparing(CatalogRepair::location)
          .reversed();

  /** These cannot be made again from the archive, so an older state is better than none. */
  private static final Set<String> IRREPLACEABLE =
      Set.of(Journal.LEDGER, AuditTables.EVENTS.table());

  /** Moves a local catalog that SQLite cannot read out of the way; false if it stays in the way. */
  static boolean setAsideIfCorrupt(WarehouseSpec spec, boolean mends, Consumer<Finding> findings) {
    try (Warehouse warehouse = Warehouse.open(spec)) {
      warehouse.tableNames();
      return true;
    } catch (RuntimeException e) {
      Path file = Path.of(spec.location(), "catalog.db");
      if (!(Throwables.getRootCause(e) instanceof SQLiteException cause)
          || !Set.of(SQLiteErrorCode.SQLITE_NOTADB, SQLiteErrorCode.SQLITE_CORRUPT)
              .contains(cause.getResultCode())
          || !Files.exists(file)) {
        throw e;
      }
      findings.accept(
          Finding.restorable(
              file + " is damaged.",
              "It becomes catalog.db.damaged, and a new one lists the tables."));
      if (mends) {
        setAside(file);
      }
      return mends;
    }
  }

  /** Returns the tables that are unreadable or unlisted and, as this only checks, stay so. */
  Set<String> run() {
    SortedSet<String> folders = new TreeSet<>();
    warehouse
        .metadataFiles("")
        .forEach(file -> folders.add(Splitter.on('/').splitToList(file.key()).get(1)));
    Set<String> listed = Set.copyOf(warehouse.tableNames());
    boolean isCatalogLost = !listed.contains(Journal.LEDGER) && !folders.isEmpty();
    if (isCatalogLost) {
      refuseOtherDatabase();
    }
    Set<String> unreadable = new TreeSet<>();
    for (String table : Sets.union(folders, listed)) {
      boolean isDamaged =
          listed.contains(table) ? dropIfUnreadable(table) : register(table, isCatalogLost);
      if (isDamaged && !mends) {
        unreadable.add(table);
      }
    }
    return unreadable;
  }

  private boolean dropIfUnreadable(String name) {
    Optional<Table> table = warehouse.table(name);
    // The database may hold other people's tables.
    boolean isUnreadable =
        table
            .map(found -> warehouse.owns(found) && !isWhole(found))
            .orElseGet(() -> hasLostOwnMetadata(name));
    if (!isUnreadable) {
      return false;
    }
    findings.accept(
        Finding.restorable(
            "Table %s has lost some of its metadata.".formatted(name),
            IRREPLACEABLE.contains(name)
                ? "It goes back to its newest whole state."
                : "It is made again, without its old snapshots."));
    if (mends) {
      warehouse.catalog().dropTable(warehouse.identifier(name), false);
      if (IRREPLACEABLE.contains(name)) {
        states(name).stream().filter(CatalogRepair::isWhole).findFirst().ifPresent(this::register);
      } else {
        // An older state must not be taken for the table later.
        warehouse.metadataFiles(name).forEach(file -> warehouse.store().delete(file.key()));
      }
    }
    return true;
  }

  private boolean hasLostOwnMetadata(String name) {
    try {
      warehouse.catalog().loadTable(warehouse.identifier(name));
      return false;
    } catch (NoSuchTableException notOursOrDroppedMeanwhile) {
      return false;
    } catch (NotFoundException e) {
      return String.valueOf(e.getMessage()).contains("/tables/" + name + "/metadata/");
    }
  }

  /** An empty table that the catalog alone lacks may have been dropped on purpose. */
  private boolean register(String name, boolean isCatalogLost) {
    Optional<Table> newest =
        states(name).stream()
            .limit(IRREPLACEABLE.contains(name) ? Long.MAX_VALUE : 1)
            .filter(CatalogRepair::isWhole)
            .findFirst()
            .filter(table -> isCatalogLost || !TableRows.plan(table).isEmpty());
    if (newest.isPresent()) {
      findings.accept(
          Finding.restorable(
              "The catalog does not list table " + name + ".",
              "It is listed again, from its newest metadata file."));
      if (mends) {
        register(newest.get());
      }
    }
    return newest.isPresent();
  }

  private void register(Table state) {
    warehouse.createDatabase();
    warehouse.catalog().registerTable(warehouse.identifier(state.name()), location(state));
  }

  /** The table as each of its metadata files has it, the newest first. */
  private List<Table> states(String name) {
    List<Table> states = new ArrayList<>();
    for (StoredFile file : warehouse.metadataFiles(name)) {
      // A job that was killed while it wrote one leaves it cut short.
      if (warehouse.store().read(file.key()).filter(Json::isWhole).isPresent()) {
        String location = warehouse.home() + "/" + file.key();
        states.add(new BaseTable(new StaticTableOperations(location, warehouse.files()), name));
      }
    }
    return states.stream().filter(warehouse::owns).sorted(NEWEST_FIRST).toList();
  }

  /** Listed in two databases, the tables would take commits that overwrite each other's. */
  private void refuseOtherDatabase() {
    if (!(warehouse.catalog() instanceof SupportsNamespaces databases)) {
      return;
    }
    for (Namespace database : databases.listNamespaces()) {
      TableIdentifier ledger = TableIdentifier.of(database, Journal.LEDGER);
      if (!ledger.equals(warehouse.identifier(Journal.LEDGER))
          && warehouse.catalog().tableExists(ledger)
          && warehouse.owns(warehouse.catalog().loadTable(ledger))) {
        throw new SetupException(
            "This warehouse's tables are in database %s. Name that as `database`."
                .formatted(database));
      }
    }
  }

  private static boolean isWhole(Table table) {
    try {
      TableRows.plan(table);
      return true;
    } catch (DamagedTableException e) {
      return false;
    }
  }

  private static String location(Table table) {
    return ((HasTableOperations) table).operations().current().metadataFileLocation();
  }

  private static void setAside(Path catalog) {
    try {
      Files.move(
          catalog,
          catalog.resolveSibling("catalog.db.damaged"),
          StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
