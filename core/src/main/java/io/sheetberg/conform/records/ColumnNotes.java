package io.sheetberg.conform.records;

import io.sheetberg.conform.cells.CellList;
import org.jspecify.annotations.Nullable;

/** The cells of one column that gave no value, for its table's report. */
public final class ColumnNotes {
  private final CellList noValues = new CellList();
  private final CellList placeholders = new CellList();
  private final CellList unreadCells = new CellList();
  private boolean hasFit;
  private long misfits;
  private @Nullable String firstMisfit;

  void countFit() {
    hasFit = true;
  }

  void countMisfit(String message) {
    if (misfits++ == 0) {
      firstMisfit = message;
    }
  }

  /** The cells of valid records that are in {@code source_unread}. */
  public CellList unreadCells() {
    return unreadCells;
  }

  /** The cells such as {@code #N/A}. */
  public CellList noValues() {
    return noValues;
  }

  /** The cells such as {@code TBC} of a column without a type. */
  public CellList placeholders() {
    return placeholders;
  }

  /** How many values the column has if none of them fits its type; else 0. */
  public long misfits() {
    return hasFit ? 0 : misfits;
  }

  public @Nullable String firstMisfit() {
    return firstMisfit;
  }
}
