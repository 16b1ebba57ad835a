package io.sheetberg.workbook;

/** As much of a cell's formula as layout needs. */
public enum Formula {
  NONE,
  /** A SUM or SUBTOTAL over cells above or below, in the cell's own column. */
  COLUMN_SUM,
  OTHER;

  /** Classifies the formula, in A1 notation, of a cell in {@code column}. */
  public static Formula of(String text, int column) {
    return ColumnSum.matches(text, column) ? COLUMN_SUM : OTHER;
  }
}
