package io.sheetberg.conform.sheet;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.sheetberg.conform.binding.ContextCell;
import io.sheetberg.conform.binding.ContextValue;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.layout.TableHead;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Where a contract's labels stand on a sheet, and so which records each one is about. A block is
 * the records under one header, be it a table's first or a repeat.
 */
final class SheetLabels {
  /** A label's value, with the label's own place. */
  record LabelHit(int row, int column, ContextCell value) {}

  private final ListMultimap<String, LabelHit> hits = ArrayListMultimap.create();
  private final BitSet tableTops = new BitSet();
  private final BitSet headers = new BitSet();
  private final BitSet records = new BitSet();
  private final BitSet labelRows = new BitSet();
  private int lastOtherTable;

  void add(String column, LabelHit hit) {
    hits.put(column, hit);
  }

  void addTable(TableHead head, boolean isTaken) {
    if (isTaken) {
      tableTops.set(top(head));
      headers.set(top(head));
    } else {
      lastOtherTable = Math.max(lastOtherTable, top(head));
    }
  }

  void addRepeatedHeader(int row) {
    headers.set(row);
  }

  /** Notes a row that holds only a label and its value, although layout calls it a record. */
  void addLabelRow(int row) {
    labelRows.set(row);
  }

  boolean isLabelRow(int row) {
    return labelRows.get(row);
  }

  void addRecord(int row) {
    records.set(row);
  }

  /** {@code doubts} is told the cells that give the same records different values. */
  ContextValue valueFor(String column, TableHead table, Consumer<String> doubts) {
    List<LabelHit> all = hits.get(column);
    if (values(all) == 1) {
      return ContextValue.of(all.get(0).value());
    }
    List<LabelHit> over =
        all.stream()
            .filter(
                hit -> hit.column() >= table.firstColumn() && hit.column() <= table.lastColumn())
            .toList();
    int next = tableTops.nextSetBit(top(table) + 1);
    ContextValue value = new ContextValue();
    byFirstRow(over.isEmpty() ? all : over)
        .subMap(top(table), next < 0 ? Integer.MAX_VALUE : next)
        .forEach(
            (row, group) -> {
              List<LabelHit> filled = group.stream().filter(hit -> !hit.value().isEmpty()).toList();
              if (values(filled) > 1) {
                doubts.accept(
                    Messages.list(
                        filled.stream()
                            .map(hit -> String.valueOf(hit.value().address()))
                            .toList()));
              }
              value.setFrom(row, filled.isEmpty() ? ContextCell.EMPTY : filled.get(0).value());
            });
    return value;
  }

  /** Labels head their records if one stands above the first record. Otherwise they close them. */
  private NavigableMap<Integer, List<LabelHit>> byFirstRow(List<LabelHit> labels) {
    NavigableMap<Integer, List<LabelHit>> groups = new TreeMap<>();
    boolean areHeadings = labels.stream().anyMatch(hit -> hit.row() < records.nextSetBit(0));
    if (!areHeadings) {
      headers.stream().forEach(row -> groups.put(row, new ArrayList<>()));
    }
    for (LabelHit hit : labels) {
      int row = areHeadings ? startBelow(hit.row()) : headers.previousSetBit(hit.row());
      if (row >= 0) {
        groups.computeIfAbsent(row, unused -> new ArrayList<>()).add(hit);
      } else if (!groups.isEmpty() && hit.row() >= lastOtherTable) {
        // It heads nothing, so it can only be about the last records.
        groups.lastEntry().getValue().add(hit);
      }
    }
    return groups;
  }

  /** The next header or record, or -1. */
  private int startBelow(int row) {
    int header = headers.nextSetBit(row);
    int record = records.nextSetBit(row);
    return header < 0 || record < 0 ? Math.max(header, record) : Math.min(header, record);
  }

  private static int top(TableHead table) {
    return table.headerRows().isEmpty() ? 0 : table.headerRows().get(0);
  }

  private static long values(List<LabelHit> hits) {
    return hits.stream()
        .map(LabelHit::value)
        .map(value -> value.isEmpty() ? "" : CellDisplay.plain(value.row(), value.cell()))
        .distinct()
        .count();
  }
}
