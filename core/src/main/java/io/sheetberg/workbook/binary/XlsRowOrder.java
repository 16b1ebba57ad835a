package io.sheetberg.workbook.binary;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Puts an xls sheet's rows in order. Scripts store cells as they were set, often column by column,
 * so a first pass finds out whether the sheet has to be held whole.
 */
final class XlsRowOrder {
  private static final int CHARACTERS_AS_ONE_CELL = 32;

  private final Consumer<Row> rows;
  private final Map<Integer, RowBuilder> held = new TreeMap<>();
  private boolean isOrdered = true;
  private int lastRow;
  private long weight;

  XlsRowOrder(Consumer<Row> rows) {
    this.rows = rows;
  }

  /** Takes each record of the first pass. */
  void survey(BiffRecords records, int id) {
    if (XlsCells.holdsValue(id)) {
      int row = records.nextShort();
      isOrdered &= row >= lastRow;
      lastRow = row;
    }
  }

  /** Takes a row, or a piece of one. As in Excel, a cell's last value counts. */
  void add(Row row) {
    if (isOrdered) {
      rows.accept(row);
      return;
    }
    weight += row.size() + row.characters() / CHARACTERS_AS_ONE_CELL;
    Limits.UNORDERED_CELLS.check(weight);
    RowBuilder whole = held.computeIfAbsent(row.rowNumber(), number -> new RowBuilder());
    for (int cell = 0; cell < row.size(); cell++) {
      whole.copy(row.column(cell), row, cell);
    }
  }

  void finish() {
    held.forEach((number, row) -> rows.accept(row.build(number)));
  }
}
