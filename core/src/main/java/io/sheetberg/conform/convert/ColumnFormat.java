package io.sheetberg.conform.convert;

import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.YearStyle;
import org.jspecify.annotations.Nullable;

/**
 * How to read a column's cells.
 *
 * @param type null if the column has had no value yet
 * @param year gives a two-digit year its century, until a row above has a full one
 */
public record ColumnFormat(
    @Nullable ColumnType type,
    ConventionVote.Convention<DecimalMark> marks,
    Notation notation,
    ConventionVote.Convention<DayOrder> orders,
    int year,
    YearStyle years) {}
