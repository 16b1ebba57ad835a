package io.sheetberg.conform.cells;

/** What a cell says, whether it is stored as such or spelt as text, and whatever its column. */
public enum CellKind {
  /** Spaces, or one of the contract's {@code missing_values}. */
  EMPTY,
  /** {@code -}, {@code n/a} and the like. */
  MISSING,
  /** {@code TBC} and the like. */
  UNDECIDED,
  /** {@code #N/A} or {@code #DIV/0!}. */
  NO_VALUE,
  /** Any other error, or a formula without a saved result. */
  BROKEN,
  NUMBER,
  DATE,
  TIMESTAMP,
  BOOLEAN,
  TEXT
}
