package io.sheetberg.conform.profile;

/** All that a text adds to its column's profile when it comes again. */
public enum Repeat {
  TEXT,
  /** A text without digits. */
  WORD,
  /** A mark such as {@code <5}. */
  WITHHELD,
  BOOLEAN,
  /** A date that reads the same with its day or its month first. */
  DATE,
  AMBIGUOUS_DATE,
  DAY_FIRST_DATE,
  MONTH_FIRST_DATE
}
