package io.sheetberg.conform.context;

import io.sheetberg.values.ColumnType;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The business columns that tables have already. Safe to call from several threads. */
@FunctionalInterface
public interface KnownColumns {
  KnownColumns NONE = table -> Map.of();

  /** By name, in the table's order; empty if there is no such table. */
  Map<String, ColumnType> of(String table);

  /**
   * Whether the table's rows were loaded before titles gave periods and captions gave names. Its
   * new rows then do without them too, so that one period is not spelt in two ways.
   */
  default boolean ignoresTitles(String table) {
    return false;
  }

  /** Gives the first answer about a table's columns ever after. */
  default KnownColumns frozen() {
    Map<String, Map<String, ColumnType>> seen = new ConcurrentHashMap<>();
    return of(table -> seen.computeIfAbsent(table, this::of), this::ignoresTitles);
  }

  static KnownColumns of(KnownColumns columns, Predicate<String> ignoresTitles) {
    return new KnownColumns() {
      @Override
      public Map<String, ColumnType> of(String table) {
        return columns.of(table);
      }

      @Override
      public boolean ignoresTitles(String table) {
        return ignoresTitles.test(table);
      }
    };
  }
}
