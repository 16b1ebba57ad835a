package io.sheetberg.workbook;

/** What a non-empty cell holds. Each constant says where {@link Row} keeps the value. */
public enum CellType {
  /** The text, never empty. */
  TEXT,
  /** The number; the text too, if a double cannot hold the file's digits (a 64-bit integer). */
  NUMBER,
  /** The number, 0 or 1. */
  BOOLEAN,
  /** The number, as milliseconds from 1970 to the day's midnight. */
  DATE,
  /** The number, as milliseconds from 1970, in no time zone. */
  DATETIME,
  /** The number, as milliseconds from midnight. */
  TIME,
  /** The number, as milliseconds. */
  DURATION,
  /** The text, such as {@code #REF!}. */
  ERROR,
  /** A formula that was saved without its result. The text is the formula, or empty. */
  UNSAVED
}
