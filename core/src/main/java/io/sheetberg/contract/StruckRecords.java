package io.sheetberg.contract;

/** What happens to a record that is struck through: a contract's {@code struck}. */
public enum StruckRecords {
  INVALID,
  KEEP,
  SKIP
}
