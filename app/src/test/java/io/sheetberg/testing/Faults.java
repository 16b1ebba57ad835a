package io.sheetberg.testing;

import io.sheetberg.lake.catalog.FolderFileIO;
import java.nio.file.Path;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** A real catalog and real files, with a hook at each point where a platform can fail. */
public final class Faults {
  /** Where a hook is called. */
  public enum Point {
    /** Before a file of a table is created. */
    WRITE,
    /** Before a table that is loaded already is read from the catalog again. */
    REFRESH,
    BEFORE_COMMIT,
    AFTER_COMMIT
  }

  /** Throws, blocks or does nothing. The subject is a table's name, or a file's location. */
  public interface Hook {
    Hook NONE = (point, subject) -> {};

    void at(Point point, String subject);
  }

  private static volatile Hook hook = Hook.NONE;

  private Faults() {}

  public static void install(Hook installed) {
    hook = installed;
  }

  /** The configuration of a warehouse that calls the hook. */
  static String catalog(Path warehouse) {
    return """
        catalog:
          catalog-impl: "%s"
          io-impl: "%s"
          uri: "jdbc:sqlite:%s"
          jdbc.schema-version: V1
          jdbc.busy_timeout: "60000"
        """
        .formatted(
            HookedCatalog.class.getName(),
            HookedFiles.class.getName(),
            warehouse.resolve("catalog.db"));
  }

  /** Files in a folder. */
  public static final class HookedFiles extends FolderFileIO {
    private static final long serialVersionUID = 1L;

    @Override
    public OutputFile newOutputFile(String location) {
      hook.at(Point.WRITE, location);
      return super.newOutputFile(location);
    }
  }

  /** A catalog in SQLite. */
  public static final class HookedCatalog extends JdbcCatalog {
    @Override
    protected TableOperations newTableOps(TableIdentifier table) {
      return new HookedOperations(super.newTableOps(table), table.name());
    }
  }

  private record HookedOperations(TableOperations real, String table) implements TableOperations {
    @Override
    public void commit(TableMetadata base, TableMetadata metadata) {
      hook.at(Point.BEFORE_COMMIT, table);
      real.commit(base, metadata);
      hook.at(Point.AFTER_COMMIT, table);
    }

    @Override
    public TableMetadata current() {
      return real.current();
    }

    @Override
    public TableMetadata refresh() {
      hook.at(Point.REFRESH, table);
      return real.refresh();
    }

    @Override
    public FileIO io() {
      return real.io();
    }

    @Override
    public String metadataFileLocation(String fileName) {
      return real.metadataFileLocation(fileName);
    }

    @Override
    public LocationProvider locationProvider() {
      return real.locationProvider();
    }

    @Override
    public TableOperations temp(TableMetadata uncommitted) {
      return real.temp(uncommitted);
    }
  }
}
