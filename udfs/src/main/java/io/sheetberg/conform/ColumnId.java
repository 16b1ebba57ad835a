package io.sheetberg.conform;

/** A column of a table. */
record ColumnId(String table, String column) {}
