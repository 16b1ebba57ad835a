package io.sheetberg.layout;

import io.sheetberg.workbook.Row;

/**
 * A value with its label, outside the records: {@code Entity:} and the cell beside it, or the one
 * cell {@code Entity: North Ltd}.
 *
 * @param label without its colon
 * @param cell the value's index in {@code row}, which holds it as if it stood in a cell alone
 */
public record LabelledValue(String label, Row row, int cell) {
  public String text() {
    return row.asText(cell).strip();
  }
}
