package io.sheetberg.conform.binding;

import io.sheetberg.contract.ColumnRule;
import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/**
 * Where a column finds its cell in a record.
 *
 * @param header as written; empty if no header stands for the column
 * @param slot a column of the sheet, or a column beyond them that the {@link Reshaper} fills
 * @param takesHeaders whether its values are the headers of unpivoted columns
 */
public record ColumnInput(
    ColumnRule rule, String header, int slot, Locator locator, boolean takesHeaders) {
  /** The slot of a declared column that the sheet lacks. No cell is in it. */
  public static final int ABSENT = 0;

  /** Finds the cell that a value came from, so that a message can name it. */
  @FunctionalInterface
  public interface Locator {
    Locator NOWHERE = (record, valueColumn) -> null;

    /** {@code valueColumn} is the sheet's column that an unpivoted record stands for. */
    @Nullable String cell(Row record, int valueColumn);
  }

  public ColumnInput(ColumnRule rule, String header, int slot, Locator locator) {
    this(rule, header, slot, locator, false);
  }

  public String name() {
    return rule.name();
  }

  /** The column as its sender knows it. */
  public String label() {
    return header.isEmpty() ? name() : header;
  }
}
