package io.sheetberg.layout;

import io.sheetberg.workbook.CellRange;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a table before its records.
 *
 * @param index its place among the sheet's tables, from 0
 * @param headerRows empty if the table has no header
 * @param columns left to right, never empty, without blank spacer columns
 * @param caption the title nearest above the table
 * @param titles the rows above the table from the top, a labelled value as {@code label: value}
 * @param sectionLevels how many section labels a record stands under at most
 * @param form the value of each column, if the sheet is a form; else empty
 * @param columnSums for each column of totals, those that it adds up, none of which is a total.
 *     They are worked out when first asked for.
 */
public record TableHead(
    int index,
    List<Integer> headerRows,
    List<Column> columns,
    @Nullable String caption,
    List<String> titles,
    int sectionLevels,
    List<LabelledValue> form,
    Supplier<Map<Integer, List<Integer>>> columnSums) {
  /**
   * A column of a table.
   *
   * @param number its column on the sheet
   * @param levels its path in the tree of headers: the texts above it from the top, as written
   */
  public record Column(int number, List<String> levels) {}

  public List<Integer> addsUp(Column column) {
    return columnSums.get().getOrDefault(column.number(), List.of());
  }

  public boolean hasSections() {
    return sectionLevels > 0;
  }

  /** The row and column on the sheet of a record's cell, which differ for a form's. */
  public CellRange place(int row, int column) {
    LabelledValue field = form.isEmpty() ? null : form.get(column - 1);
    int sheetRow = field == null ? row : field.row().rowNumber();
    int sheetColumn = field == null ? column : field.row().column(field.cell());
    return new CellRange(sheetRow, sheetColumn, sheetRow, sheetColumn);
  }

  public int firstColumn() {
    return columns.get(0).number();
  }

  public int lastColumn() {
    return columns.get(columns.size() - 1).number();
  }
}
