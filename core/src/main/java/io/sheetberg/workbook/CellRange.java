package io.sheetberg.workbook;

/** A rectangle of cells, both ends included. */
public record CellRange(int firstRow, int firstColumn, int lastRow, int lastColumn) {}
