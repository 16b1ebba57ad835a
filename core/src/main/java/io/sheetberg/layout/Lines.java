package io.sheetberg.layout;

import io.sheetberg.workbook.Row;
import java.util.function.Consumer;

/** Turns a sheet's rows into lines. A cell of only spaces looks empty, and so counts as empty. */
final class Lines implements Consumer<Row> {
  private final Cells cells;
  private final Consumer<Line> lines;
  private int previous;

  Lines(Cells cells, Consumer<Line> lines) {
    this.cells = cells;
    this.lines = lines;
  }

  @Override
  public void accept(Row row) {
    Row visible = row;
    for (int cell = 0; cell < row.size() && row.mayHaveBlanks(); cell++) {
      if (row.isBlank(cell)) {
        visible = Line.part(row, Integer.MAX_VALUE, column -> !row.isBlank(row.indexOf(column)));
        break;
      }
    }
    if (visible != null && visible.size() > 0) {
      lines.accept(new Line(visible, row.rowNumber() - previous - 1, cells));
      previous = row.rowNumber();
    }
  }
}
