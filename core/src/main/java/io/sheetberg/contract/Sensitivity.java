package io.sheetberg.contract;

/** What becomes of a column of personal data. Either way, its values are stored in no table. */
public enum Sensitivity {
  /** The table holds a keyed hash of each value. */
  HASH,
  /** The column is read and checked, and the table does not have it. */
  DROP
}
