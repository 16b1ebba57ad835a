package io.sheetberg.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What was found on a sheet.
 *
 * @param passedOver why the sheet has no table; null if it has one. The listener of a sheet that is
 *     passed over receives nothing.
 * @param doubt two readings are about equally likely and give different sums: the rows, and the
 *     setting that decides
 */
public record SheetLayout(
    List<TableLayout> tables, @Nullable String passedOver, @Nullable String doubt) {}
