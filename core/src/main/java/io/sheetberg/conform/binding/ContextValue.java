package io.sheetberg.conform.binding;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What fills a column from outside its table. It can change on the way down, because blocks under
 * the same headers are one table, and each block may have a label or title of its own.
 */
public final class ContextValue {
  private final NavigableMap<Integer, ContextCell> byFirstRow = new TreeMap<>();

  public static ContextValue of(ContextCell cell) {
    ContextValue value = new ContextValue();
    value.setFrom(0, cell);
    return value;
  }

  /** Gives the value of the records from {@code row} down to the next change. */
  public void setFrom(int row, ContextCell cell) {
    byFirstRow.put(row, cell);
  }

  /** Whether any record has a value. */
  public boolean isFound() {
    return byFirstRow.values().stream().anyMatch(cell -> !cell.isEmpty());
  }

  ContextCell at(int row) {
    Map.Entry<Integer, ContextCell> entry = byFirstRow.floorEntry(row);
    return entry == null ? ContextCell.EMPTY : entry.getValue();
  }
}
