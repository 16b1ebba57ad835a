package io.sheetberg.layout;

import io.sheetberg.workbook.Row;
import java.util.List;

/**
 * Receives a sheet's rows by role. Tables come one after another, each with its records in rising
 * order. Where tables stand side by side, each gets its own part of a row.
 */
public interface LayoutListener {
  /** Everything handed over so far is void, and the sheet starts again. */
  default void restart() {}

  /** Comes before the table's records. */
  void table(TableHead table);

  /**
   * A record, with merged cells filled in. Every cell lies in one of the table's columns. {@code
   * sections} are the labels that it stands under, the nearest last.
   */
  default void record(TableHead table, Row row, List<String> sections) {}

  /**
   * A row that is no header and no record, or the cells of a row that lie beside a table. It counts
   * towards the table announced last, or towards the first if none has been.
   */
  default void skipped(Row row, SkipKind kind, String reason) {}
}
