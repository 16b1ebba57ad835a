package io.sheetberg.workbook;

/** A note on a cell. The author is empty if the file names none. */
public record Comment(int row, int column, String author, String content) {}
