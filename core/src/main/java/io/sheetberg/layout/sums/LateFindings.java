package io.sheetberg.layout.sums;

import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.Line;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What a large sheet revealed too late for the rows already handed over. The next reading starts
 * with it. A table is known by the row at which it starts.
 */
public final class LateFindings {
  private record Totals(int lastRow, String reason) {}

  /** The columns that a table's records use, and the numbers of sections that they stand under. */
  public record Shape(BitSet columns, BitSet depths) {}

  private final NavigableMap<Integer, Totals> totals = new TreeMap<>();
  private final Map<Integer, Shape> shapes = new HashMap<>();
  private boolean fresh;

  /** The last row that has been handed over. */
  int delivered;

  /** Makes a line a total, in the next reading if it has been handed over as a record. */
  void makeTotal(Line line, String reason) {
    if (line.number() <= delivered && line.isRecord()) {
      learnTotals(line.number(), line.number(), reason);
    }
    line.skip(SkipKind.TOTAL, reason);
  }

  /** Skips the records of any block that an earlier reading found to add up the others. */
  void applyBlocksTo(List<Line> lines) {
    for (Line line : totals.isEmpty() ? List.<Line>of() : lines) {
      Map.Entry<Integer, Totals> above = totals.floorEntry(line.number());
      if (above != null && above.getKey() < above.getValue().lastRow()) {
        applyTo(line);
      }
    }
  }

  void learnTotals(int firstRow, int lastRow, String reason) {
    fresh |= totals.putIfAbsent(firstRow, new Totals(lastRow, reason)) == null;
  }

  /** Skips a record that an earlier reading found to be a total. */
  public void applyTo(Line line) {
    Map.Entry<Integer, Totals> above = totals.isEmpty() ? null : totals.floorEntry(line.number());
    if (above != null && line.number() <= above.getValue().lastRow() && line.isRecord()) {
      line.skip(SkipKind.TOTAL, above.getValue().reason());
    }
  }

  public Shape shape(int table) {
    return shapes.computeIfAbsent(table, key -> new Shape(new BitSet(), new BitSet()));
  }

  public void learnShape(int table, Line record, int depth) {
    record.columns().forEach(shape(table).columns()::set);
    shape(table).depths().set(depth);
    fresh = true;
  }

  /** Whether the reading under way has been proved wrong. */
  public boolean isFresh() {
    return fresh;
  }

  public void startReading() {
    fresh = false;
    delivered = 0;
  }
}
