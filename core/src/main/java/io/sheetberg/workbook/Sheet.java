package io.sheetberg.workbook;

import java.util.List;
import java.util.function.Consumer;

/**
 * One tab of a workbook, or the whole of a text file. Different sheets of a workbook may be read at
 * the same time, and a sheet may be read again.
 */
public interface Sheet {
  /** How a sheet's rows are to be understood. */
  enum Kind {
    /** Cells laid out by a person or a report: the tables have to be found. */
    GRID,
    /**
     * Named fields (JSON, Parquet): the first row, numbered 0, names them; the rest are records.
     */
    RECORDS,
    /** A chart, dialog or macro tab, with no rows. */
    CHART
  }

  /** The tab's name; empty for a format without tabs. */
  String name();

  Kind kind();

  boolean isHidden();

  /** Whether semicolons separate its fields, as where the comma is the decimal mark. */
  default boolean hasSemicolons() {
    return false;
  }

  /**
   * Hands over the non-empty rows in rising order. An exception from {@code rows} ends the reading
   * and passes through unchanged.
   *
   * @return the merged ranges, which most formats reveal only after the cells
   * @throws UnreadableFileException if the file is at fault, even after rows were handed over
   */
  List<CellRange> read(Consumer<Row> rows);

  /**
   * As {@link #read}, but a sheet of {@link Kind#RECORDS} may save a pass by taking its first
   * records to name every field.
   *
   * @return false if a later record had another: the rows so far do not count, and the next try
   *     succeeds
   */
  default boolean tryRead(Consumer<Row> rows) {
    read(rows);
    return true;
  }

  /** Hands over the sheet's cell comments. */
  void comments(Consumer<Comment> comments);
}
