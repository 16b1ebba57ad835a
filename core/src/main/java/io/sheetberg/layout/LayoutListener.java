package io.sheetberg.layout;

import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/**
 * Receives a sheet's rows by role. Tables come one after another, each with its records in rising
 * order. Where tables stand side by side, each gets its own part of a row.
 */
public interface LayoutListener {
  /** Everything handed over so far is void, and the sheet starts again. */
  void restart();

  /** Comes before the table's records. */
  void table(TableHead table);

  /** A record, with merged cells filled in. Every cell lies in one of the table's columns. */
  void record(TableHead table, Row row, @Nullable String section);

  /**
   * A row that is no header and no record, or the cells of a row that lie beside a table. It counts
   * towards the table announced last, or towards the first if none has been.
   */
  void skipped(Row row, SkipKind kind, String reason);
}
