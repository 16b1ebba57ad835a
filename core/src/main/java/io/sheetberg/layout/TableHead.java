package io.sheetberg.layout;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table before its records.
 *
 * @param index its place among the sheet's tables, from 0
 * @param headerRows empty if the table has no header
 * @param columns left to right, never empty, without blank spacer columns
 * @param caption the title nearest above the table
 * @param hasSections whether any record stands under a section label
 */
public record TableHead(
    int index,
    List<Integer> headerRows,
    List<Column> columns,
    @Nullable String caption,
    boolean hasSections) {

  /**
   * A column of a table.
   *
   * @param number its column on the sheet
   * @param levels its header's texts from the top, as written; empty if it has no header
   */
  public record Column(int number, List<String> levels) {}

  public int firstColumn() {
    return columns.get(0).number();
  }

  public int lastColumn() {
    return columns.get(columns.size() - 1).number();
  }
}
