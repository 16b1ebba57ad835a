package io.sheetberg.conform.binding;

import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/** A later header for a column that an earlier one fills, and how their data compare. */
public final class DuplicateHeader {
  private final ColumnInput first;
  private final ColumnInput second;
  private boolean isEqual = true;
  private @Nullable String disagreement;

  /** {@code disagreement} is what an earlier pass found, which keeps the two apart in this one. */
  DuplicateHeader(ColumnInput first, ColumnInput second, @Nullable String disagreement) {
    this.first = first;
    this.second = second;
    this.disagreement = disagreement;
  }

  public ColumnInput first() {
    return first;
  }

  public ColumnInput second() {
    return second;
  }

  /** The first two cells that differ, or null. */
  public @Nullable String disagreement() {
    return disagreement;
  }

  public boolean isEqual() {
    return isEqual;
  }

  /**
   * Compares this header's cell with what the headers before it gave.
   *
   * @param kept a cell of the row with a value, or negative
   * @param other this header's cell if it has a value, or negative
   * @return the cell that the column takes
   */
  int merge(Row row, int kept, int other) {
    if (kept < 0 || other < 0) {
      isEqual &= kept < 0 && other < 0;
      return Math.max(kept, other);
    }
    if (disagreement == null && !CellDisplay.agree(row, kept, other)) {
      disagreement =
          first.rule().sensitive() != null
              ? "they differ in row " + row.rowNumber()
              : CellDisplay.describe(row, kept) + " but " + CellDisplay.describe(row, other);
    }
    return kept;
  }
}
