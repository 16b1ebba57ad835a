package io.sheetberg.conform.records;

import io.sheetberg.conform.binding.ColumnInput;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.cells.ValueFault;
import io.sheetberg.conform.result.InvalidRecord.Violation;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/** What messages say of one column's cells. They never show the value of a sensitive column. */
record CellMessages(ColumnInput input, ColumnType type) {
  static final ValueFault REQUIRED = new ValueFault("required", "is required. Fill it in.");
  static final ValueFault STRUCK =
      new ValueFault("struck", "is struck through. Delete it, or remove the line through it.");
  static final ValueFault BROKEN = new ValueFault("formula", "is an error. Repair the formula.");
  static final ValueFault UNSAVED =
      new ValueFault(
          "formula", "is a formula with no saved result. Open the file in Excel and save it.");

  /** The column's name, cell and value in a record, for a message. */
  String describe(Row record, int valueColumn) {
    int cell = record.indexOf(input.slot());
    String address = input.locator().cell(record, valueColumn);
    return input.name()
        + (address == null ? "" : " in " + address)
        + " is "
        + (cell < 0
            ? "empty"
            : isSensitive() ? Messages.WITHHELD : Messages.quote(CellDisplay.asSent(record, cell)));
  }

  Violation violation(ValueFault fault, Row record, int cell, int valueColumn) {
    String address = input.locator().cell(record, valueColumn);
    String value = cell < 0 || isSensitive() ? null : CellDisplay.withUnit(record, cell);
    String place = address == null ? "Row " + record.rowNumber() : address;
    String subject = fault.equals(REQUIRED) || value == null ? "a value" : Messages.quote(value);
    String message = place + " (" + input.name() + "): " + subject + " " + problem(fault, value);
    return new Violation(input.name(), address, value, fault.rule(), message);
  }

  boolean isSensitive() {
    return input.rule().sensitive() != null;
  }

  private String problem(ValueFault fault, @Nullable String value) {
    if (isSensitive() && !fault.equals(REQUIRED)) {
      // A problem may spell out how the value could be read.
      return "breaks the column's `" + fault.rule() + "` rule.";
    }
    return input.takesHeaders() && value != null && fault.rule().equals("type")
        ? HeaderAdvice.problem(value, type)
        : fault.problem();
  }
}
