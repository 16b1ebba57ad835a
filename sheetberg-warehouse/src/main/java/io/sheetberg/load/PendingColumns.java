package io.sheetberg.load;

import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.values.ColumnType;
import java.util.Map;

/** The tables' columns as a commit that is being planned will leave them. */
public interface PendingColumns extends KnownColumns {
  /** The columns of at least the tables that the commit has changed so far. */
  Map<String, Map<String, ColumnType>> pending();
}
