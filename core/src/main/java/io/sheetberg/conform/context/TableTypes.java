package io.sheetberg.conform.context;

import io.sheetberg.conform.result.Target;
import io.sheetberg.values.ColumnType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that tables have already, and those that a file's earlier sheets added. */
public final class TableTypes {
  private final KnownColumns known;
  private final Map<String, Map<String, ColumnType>> added = new HashMap<>();

  public TableTypes(KnownColumns known) {
    this.known = known;
  }

  public boolean isKnown(String table, String column) {
    return known.of(table).containsKey(column);
  }

  public @Nullable ColumnType typeOf(String table, String column) {
    ColumnType type = known.of(table).get(column);
    return type != null ? type : added.getOrDefault(table, Map.of()).get(column);
  }

  /** See {@link KnownColumns#ignoresTitles}. */
  public boolean ignoresTitles(String table) {
    return known.ignoresTitles(table);
  }

  public boolean isFilledByEarlierSheet(String table) {
    return added.containsKey(table);
  }

  public Set<String> columns(String table) {
    Set<String> columns = new LinkedHashSet<>(known.of(table).keySet());
    columns.addAll(added.getOrDefault(table, Map.of()).keySet());
    return columns;
  }

  public void add(Target target) {
    Map<String, ColumnType> columns =
        added.computeIfAbsent(target.table(), table -> new LinkedHashMap<>());
    target.columns().forEach(column -> columns.putIfAbsent(column.name(), column.type()));
  }
}
