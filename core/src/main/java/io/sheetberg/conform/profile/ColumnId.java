package io.sheetberg.conform.profile;

/** A column of a table. */
public record ColumnId(String table, String column) {}
