package io.sheetberg.query;

import io.sheetberg.workbook.CellText;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.duckdb.DuckDBStruct;
import org.jspecify.annotations.Nullable;

/** A query's rows as plain values: null, boolean, {@link BigDecimal}, text, list or map. */
public final class QueryResult implements AutoCloseable {
  private final @Nullable ResultSet rows;
  private final Set<String> tables;
  private final Engine engine;
  private final List<String> types = new ArrayList<>();
  private final List<String> columns = new ArrayList<>();

  QueryResult(@Nullable ResultSet rows, Set<String> tables, Engine engine) throws SQLException {
    this.tables = tables;
    this.rows = rows;
    this.engine = engine;
    if (rows == null) {
      return;
    }
    Set<String> taken = new HashSet<>();
    for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
      String label = rows.getMetaData().getColumnLabel(column);
      String name = label;
      for (int repeat = 1; !taken.add(name); repeat++) {
        name = label + "_" + repeat;
      }
      columns.add(name);
      types.add(rows.getMetaData().getColumnTypeName(column));
    }
  }

  /**
   * Distinct names, so that no value is lost from a JSON object. None if the statement has no
   * result.
   */
  public List<String> columns() {
    return columns;
  }

  /** Each column's type, as DuckDB names it. */
  public List<String> types() {
    return types;
  }

  /** The warehouse's tables that the statement reads, itself or through views. */
  public Set<String> tables() {
    return tables;
  }

  /** The next row, or null after the last. */
  public @Nullable List<@Nullable Object> next() {
    try {
      return read();
    } catch (SQLException e) {
      throw engine.explain(e, List.of());
    }
  }

  @Override
  public void close() {
    engine.close();
  }

  private @Nullable List<@Nullable Object> read() throws SQLException {
    if (rows == null || !rows.next()) {
      engine.requireTimeLeft();
      return null;
    }
    List<@Nullable Object> row = new ArrayList<>();
    for (int column = 1; column <= columns.size(); column++) {
      // A java.sql.Timestamp would pass through this machine's time zone.
      boolean isTimestamp = rows.getMetaData().getColumnType(column) == Types.TIMESTAMP;
      row.add(
          plain(
              isTimestamp ? rows.getObject(column, LocalDateTime.class) : rows.getObject(column)));
    }
    return row;
  }

  private static @Nullable Object plain(@Nullable Object value) throws SQLException {
    if (value == null || value instanceof Boolean) {
      return value;
    }
    if (value instanceof Double number) {
      return Double.isFinite(number) ? new BigDecimal(CellText.number(number)) : number.toString();
    }
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return new BigDecimal(number.toString());
    }
    if (value instanceof Blob bytes) {
      return HexFormat.of().formatHex(bytes.getBytes(1, (int) bytes.length()));
    }
    if (value instanceof Array array) {
      List<@Nullable Object> items = new ArrayList<>();
      for (Object item : (Object[]) array.getArray()) {
        items.add(plain(item));
      }
      return items;
    }
    if (value instanceof DuckDBStruct struct) {
      return plain(struct.getMap());
    }
    if (value instanceof Map<?, ?> map) {
      Map<String, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        entries.put(String.valueOf(entry.getKey()), plain(entry.getValue()));
      }
      return entries;
    }
    return value instanceof LocalDateTime time
        ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ')
        : value.toString();
  }
}
