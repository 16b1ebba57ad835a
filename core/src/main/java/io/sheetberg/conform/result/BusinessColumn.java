package io.sheetberg.conform.result;

import io.sheetberg.values.ColumnType;

/**
 * A business column that a sheet fills.
 *
 * @param doc the contract's description, else the header as written
 */
public record BusinessColumn(String name, ColumnType type, String doc, Origin origin) {
  /** Where the type came from. */
  public enum Origin {
    /** The contract, or the nature of the table (every raw column is text). */
    DECLARED,
    /** The table, which had the column already. */
    KNOWN,
    /** The sheet's own values. */
    INFERRED
  }

  /** Whether it holds dates, with or without a time. */
  public boolean isDate() {
    return type.equals(ColumnType.DATE) || type.equals(ColumnType.TIMESTAMP);
  }
}
