package io.sheetberg.conform;

import java.util.Map;

/**
 * What a whole pass over a sheet showed, for the next pass to start from.
 *
 * @param readings how to read each column
 * @param apart for each table's index, the columns of the sheet whose data disagrees with an
 *     earlier header's, and where
 */
record Lessons(Map<ColumnId, Reading> readings, Map<Integer, Map<Integer, String>> apart) {
  static final Lessons NONE = new Lessons(Map.of(), Map.of());
}
