package io.sheetberg.conform.context;

import io.sheetberg.values.ColumnType;
import java.util.Map;

/** The business columns that tables have already. Safe to call from several threads. */
@FunctionalInterface
public interface KnownColumns {
  KnownColumns NONE = table -> Map.of();

  /** By name, in the table's order; empty if there is no such table. */
  Map<String, ColumnType> of(String table);
}
