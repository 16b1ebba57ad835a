package io.sheetberg.layout.features;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Multimaps;
import io.sheetberg.workbook.CellRange;
import java.util.List;
import java.util.stream.Stream;

/** A sheet's merged ranges, by their first row. */
public final class Merges {
  public static final Merges NONE = new Merges(List.of());

  private final ImmutableListMultimap<Integer, CellRange> byRow;

  public Merges(List<CellRange> ranges) {
    byRow = Multimaps.index(ranges, CellRange::firstRow);
  }

  public List<CellRange> startingIn(int row) {
    return byRow.isEmpty() ? List.of() : byRow.get(row);
  }

  public Stream<CellRange> of(Line line) {
    return line.cells().mapToObj(cell -> around(line, cell));
  }

  /** The range that a cell stands for: its merge, or itself. */
  public CellRange around(Line line, int cell) {
    int column = line.column(cell);
    CellRange own = new CellRange(line.number(), column, line.number(), column);
    return Items.find(startingIn(line.number()), it -> it.firstColumn() == column, own);
  }

  /** Whether a cell is merged or centred across further columns. */
  public boolean isWide(Line line, int cell) {
    return line.style(cell).centredAcross() || around(line, cell).lastColumn() > line.column(cell);
  }
}
