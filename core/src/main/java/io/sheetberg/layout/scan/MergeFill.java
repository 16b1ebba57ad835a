package io.sheetberg.layout.scan;

import io.sheetberg.layout.features.Line;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;

/** Copies a merged cell's value into the records that it spans. Takes a table's lines in order. */
final class MergeFill {
  private static final int MAX_REPORTED = 100;

  private final IntPredicate columns;
  private final List<Anchor> open = new ArrayList<>();
  private final Set<CellRange> numbers = new LinkedHashSet<>();

  private record Anchor(CellRange range, Row row, int cell) {}

  /** Only {@code columns} are filled: reports often merge cells just to make a column wider. */
  MergeFill(IntPredicate columns) {
    this.columns = columns;
  }

  void fill(Line line) {
    List<CellRange> starting = line.merges();
    if (starting.isEmpty() && open.isEmpty()) {
      return;
    }
    open.removeIf(anchor -> anchor.range().lastRow() < line.number());
    starting.forEach(it -> open.add(new Anchor(it, line.row, line.row.indexOf(it.firstColumn()))));
    if (line.isRecord() && !open.isEmpty()) {
      RowBuilder filled = new RowBuilder();
      line.cells().forEach(cell -> filled.copy(line.column(cell), line.row, cell));
      open.forEach(anchor -> spread(anchor, line, filled));
      line.filled = filled.build(line.number());
      line.plainFigures = null;
    }
  }

  private void spread(Anchor anchor, Line line, RowBuilder filled) {
    CellRange range = anchor.range();
    for (int column = range.firstColumn(); column <= range.lastColumn(); column++) {
      if (!line.has(column) && columns.test(column)) {
        filled.copyMerged(column, anchor.row(), anchor.cell());
        if (anchor.row().type(anchor.cell()) == CellType.NUMBER && numbers.size() < MAX_REPORTED) {
          numbers.add(range);
        }
      }
    }
  }

  /** The first ranges whose number was copied. */
  List<CellRange> numbers() {
    return List.copyOf(numbers);
  }
}
