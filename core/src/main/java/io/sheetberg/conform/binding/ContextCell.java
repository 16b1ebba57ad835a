package io.sheetberg.conform.binding;

import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A value from outside a table that fills a column in each of its records.
 *
 * @param cell negative if the value is empty
 * @param address where a message can point, or null for a part of a name
 */
public record ContextCell(Row row, int cell, @Nullable String address) {
  public static final ContextCell EMPTY = ofText("");

  public boolean isEmpty() {
    return cell < 0;
  }

  public static ContextCell ofText(String text) {
    return new ContextCell(new RowBuilder().text(1, text).build(1), text.isEmpty() ? -1 : 0, null);
  }
}
