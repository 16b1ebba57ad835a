package io.sheetberg.conform.result;

import io.sheetberg.layout.TableLayout;
import io.sheetberg.values.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a table lies on its sheet and which columns it fills, for a dry run to show. */
public record TableOutline(TableLayout layout, List<Heading> columns, SheetResult result) {
  /**
   * A business column.
   *
   * @param header as written; empty if the sheet has no header for it
   * @param type null if the column has had no value yet
   */
  public record Heading(String name, String header, @Nullable ColumnType type) {}
}
