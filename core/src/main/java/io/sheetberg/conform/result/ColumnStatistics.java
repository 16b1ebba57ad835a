package io.sheetberg.conform.result;

import org.jspecify.annotations.Nullable;

/**
 * One column over a sheet's valid records. Dates are ISO 8601, so their bounds sort as text.
 *
 * @param sum null unless the column is numeric
 * @param invalidSum the amounts in this column that invalid records and unread cells keep out of
 *     the table
 * @param unread how many of the nulls are cells whose text is in {@code source_unread}
 * @param symbol the usual currency of a numeric column, typed or in its number format, or {@code %}
 *     if most of its numbers are percentages; else null
 */
public record ColumnStatistics(
    String column,
    long nulls,
    @Nullable String minimum,
    @Nullable String maximum,
    @Nullable Double sum,
    @Nullable Double invalidSum,
    long unread,
    @Nullable String symbol) {}
