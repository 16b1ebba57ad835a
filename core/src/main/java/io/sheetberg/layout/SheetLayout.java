package io.sheetberg.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The model of a sheet, which everything after layout reads.
 *
 * @param labelledValues those above, beside and below the tables, from the top
 * @param passedOver why the sheet has no table; null if it has one. The listener of a sheet that is
 *     passed over receives nothing.
 * @param doubt two readings are about equally likely and give different sums: the rows, and the
 *     setting that decides
 */
public record SheetLayout(
    List<TableLayout> tables,
    List<LabelledValue> labelledValues,
    @Nullable String passedOver,
    @Nullable String doubt) {
  public static SheetLayout passedOver(String reason) {
    return new SheetLayout(List.of(), List.of(), reason, null);
  }
}
