package io.sheetberg.lake.journal;

import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;

/** The table properties that say which generation a table has reached, and which was undone. */
public final class Generations {
  static final String REACHED = "sheetberg.generation";

  /** The last generation that was undone. On the ledger, it is set before the undoing begins. */
  static final String UNDONE = "sheetberg.undone";

  private Generations() {}

  /** The generation of a table's last change. */
  public static long reached(Table table) {
    return PropertyUtil.propertyAsLong(table.properties(), REACHED, 0);
  }

  /** The last generation that was undone; 0 if none was. */
  public static long undone(Table table) {
    return PropertyUtil.propertyAsLong(table.properties(), UNDONE, 0);
  }

  /** Whether it is too late to make a generation's change to a table. */
  static boolean isClosed(Table table, long generation) {
    return reached(table) >= generation || undone(table) >= generation;
  }
}
