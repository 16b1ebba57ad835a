package io.sheetberg.layout;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a large sheet revealed too late for the rows already handed over. The next reading starts
 * with it. A table is known by the row at which it starts.
 */
final class Lessons {
  private final Map<Integer, String> totals = new HashMap<>();
  private final Map<Integer, Set<Integer>> columns = new HashMap<>();
  private final Set<Integer> sectioned = new HashSet<>();
  private boolean fresh;

  void learnTotal(int row, String reason) {
    fresh |= totals.putIfAbsent(row, reason) == null;
  }

  void learnColumn(int table, int column) {
    fresh |= columns.computeIfAbsent(table, key -> new HashSet<>()).add(column);
  }

  void learnSections(int table) {
    fresh |= sectioned.add(table);
  }

  /** Why a row is a total, if it was found to be one after it was handed over. */
  @Nullable String total(int row) {
    return totals.isEmpty() ? null : totals.get(row);
  }

  Set<Integer> columns(int table) {
    return columns.getOrDefault(table, Set.of());
  }

  boolean hasSections(int table) {
    return sectioned.contains(table);
  }

  /** Whether the reading under way has been proved wrong. */
  boolean isFresh() {
    return fresh;
  }

  void startReading() {
    fresh = false;
  }
}
