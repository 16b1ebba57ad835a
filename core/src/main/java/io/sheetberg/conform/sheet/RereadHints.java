package io.sheetberg.conform.sheet;

import io.sheetberg.conform.convert.ColumnFormat;
import io.sheetberg.conform.profile.ColumnId;
import java.util.Map;

/**
 * What a whole pass over a sheet showed, for the next pass to start from.
 *
 * @param readings how to read each column
 * @param apart for each table's index, the columns of the sheet whose data disagrees with an
 *     earlier header's, and where
 */
record RereadHints(Map<ColumnId, ColumnFormat> readings, Map<Integer, Map<Integer, String>> apart) {
  static final RereadHints NONE = new RereadHints(Map.of(), Map.of());
}
