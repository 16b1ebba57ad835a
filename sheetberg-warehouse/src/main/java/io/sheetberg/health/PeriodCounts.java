package io.sheetberg.health;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.AuditTables;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/**
 * How many rows a table has in each period; {@code ""} stands for no period. {@code ingest_sheets}
 * usually knows. Where its counts do not add up to the table's, as when a newer file has replaced
 * some rows of an older one, the rows are counted.
 */
final class PeriodCounts {
  private final Warehouse warehouse;
  private final Map<String, Map<String, Long>> recorded = new HashMap<>();

  PeriodCounts(Warehouse warehouse) {
    this.warehouse = warehouse;
    warehouse.table(AuditTables.SHEETS.table()).ifPresent(this::readSheets);
  }

  Map<String, Long> of(String name) {
    Optional<Table> table = warehouse.table(name);
    Snapshot snapshot = table.map(Table::currentSnapshot).orElse(null);
    if (snapshot == null) {
      return Map.of();
    }
    Map<String, Long> counts = recorded.getOrDefault(name, Map.of());
    String total = Long.toString(counts.values().stream().mapToLong(Long::longValue).sum());
    boolean addsUp =
        total.equals(snapshot.summary().get(SnapshotSummary.TOTAL_RECORDS_PROP))
            && "0".equals(snapshot.summary().get(SnapshotSummary.TOTAL_DELETE_FILES_PROP));
    return addsUp ? counts : count(table.orElseThrow());
  }

  private void readSheets(Table sheets) {
    TableRows.read(
        sheets,
        Expressions.alwaysTrue(),
        sheets.schema().select(Lineage.PERIOD, "table_name", "rows_valid", "rows_invalid"),
        row -> {
          if (!row.isNullAt(1)) {
            String table = row.getString(1).toString();
            record(table, period(row), row.getLong(2));
            record(table + RecordTables.INVALID, period(row), row.getLong(3));
          }
        });
  }

  private void record(String table, String period, long rows) {
    recorded.computeIfAbsent(table, unused -> new HashMap<>()).merge(period, rows, Long::sum);
  }

  private static Map<String, Long> count(Table table) {
    Map<String, Long> counts = new HashMap<>();
    TableRows.read(
        table,
        Expressions.alwaysTrue(),
        table.schema().select(Lineage.PERIOD),
        row -> counts.merge(period(row), 1L, Long::sum));
    return counts;
  }

  private static String period(RowData row) {
    return row.isNullAt(0) ? "" : row.getString(0).toString();
  }
}
