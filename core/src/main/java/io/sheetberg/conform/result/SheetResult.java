package io.sheetberg.conform.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A table found on a sheet, or a sheet passed over: one row of {@code ingest_sheets}.
 *
 * @param target null if the sheet was passed over
 * @param rawTarget the raw table, if the contract keeps one
 * @param reason why the sheet was passed over, or null
 * @param rowsUnmatched those of the invalid that only lack a value in a master table
 * @param rowsUnfit how many records are invalid or have a cell in {@code source_unread}, other than
 *     for a withheld figure
 * @param totalsCheck one of {@link TotalsOutcome}
 * @param sketch of the valid records, with up to {@link #SKETCH_SIZE} hashes; a hash depends on the
 *     values alone, not on column order or file format
 */
public record SheetResult(
    String sheet,
    @Nullable Target target,
    @Nullable Target rawTarget,
    @Nullable String reason,
    List<Integer> headerRows,
    List<String> headers,
    long rowsValid,
    long rowsInvalid,
    long rowsUnfit,
    long rowsUnmatched,
    long rowsSkipped,
    String totalsCheck,
    List<ColumnStatistics> statistics,
    Sketch sketch) {
  public static final int SKETCH_SIZE = 1024;

  /** Those of some results that filled a table, by that table, in their order. */
  public static Map<String, List<SheetResult>> byTable(List<SheetResult> results) {
    Map<String, List<SheetResult>> byTable = new LinkedHashMap<>();
    for (SheetResult result : results) {
      if (result.target != null) {
        byTable.computeIfAbsent(result.target.table(), table -> new ArrayList<>()).add(result);
      }
    }
    return byTable;
  }

  /** How many cells are in {@code source_unread}. */
  public long cellsUnread() {
    return statistics.stream().mapToLong(ColumnStatistics::unread).sum();
  }
}
