package io.sheetberg.workbook;

/** The {@code Dr} or {@code Cr} beside an amount. */
public enum LedgerSide {
  NONE,
  DEBIT,
  /** Read as negative. A column with no other amounts turns it back. */
  CREDIT,
  /** Only in a number format: a credit if the stored number is positive, else a debit. */
  BY_SIGN
}
