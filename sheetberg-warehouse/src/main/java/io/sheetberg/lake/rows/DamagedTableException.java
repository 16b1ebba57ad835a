package io.sheetberg.lake.rows;

import io.sheetberg.store.Locations;
import io.sheetberg.support.SetupException;
import org.apache.iceberg.Table;

/** A table cannot be read because it has lost a file. Trying again does not help. */
public final class DamagedTableException extends SetupException {
  private static final long serialVersionUID = 1L;

  private final String table;

  /** The loss continues a sentence that starts with the table's name. */
  public DamagedTableException(String table, String loss) {
    super("Table %s %s. Run `sheetberg repair`.".formatted(table, loss));
    this.table = table;
  }

  public static DamagedTableException lostMetadata(String table) {
    return new DamagedTableException(table, "has lost its metadata");
  }

  static DamagedTableException lostDataFile(Table table, String location) {
    return new DamagedTableException(nameOf(table), "has lost the data file " + location);
  }

  static DamagedTableException lostManifest(Table table, RuntimeException failure) {
    return new DamagedTableException(
        nameOf(table), "has lost a manifest (" + failure.getMessage() + ")");
  }

  public String table() {
    return table;
  }

  private static String nameOf(Table table) {
    return Locations.name(table.location());
  }
}
