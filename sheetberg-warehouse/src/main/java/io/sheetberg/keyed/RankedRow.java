package io.sheetberg.keyed;

import org.apache.flink.table.data.binary.BinaryRowData;

/**
 * A row on its way through the sort, in the columns of {@link KeyedShapes#sorted}.
 *
 * @param rank that of its edition
 */
record RankedRow(BinaryRowData row, int rank, Origin origin) {
  /** Where a row was read. A row of the table or its history stands for the records behind it. */
  enum Origin {
    RECORDS,
    TABLE,
    HISTORY
  }
}
