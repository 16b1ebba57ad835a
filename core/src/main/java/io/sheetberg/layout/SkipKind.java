package io.sheetberg.layout;

/** Why a row is no record. In lower case, these are the kinds of {@code ingest_skipped}. */
public enum SkipKind {
  TITLE,
  NOTE,
  TOTAL,
  SECTION,
  REPEATED_HEADER
}
