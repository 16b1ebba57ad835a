package io.sheetberg.report;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.AuditTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/** Streams what the warehouse's own tables say. A null text is read as empty. */
final class AuditReader {
  /** One error of an invalid record. {@code cell} may name several cells, or none. */
  record Fault(
      String file,
      String sheet,
      int row,
      String column,
      String cell,
      String value,
      String rule,
      String message) {
    static List<String> cells(String text) {
      return CELL.matcher(text).results().map(MatchResult::group).toList();
    }

    String place() {
      return file + (sheet.isEmpty() ? "" : ", sheet " + sheet) + ", row " + row;
    }

    /** The message without any advice about the configuration, which a sender cannot change. */
    String forSender() {
      return SETTING_ADVICE
          .matcher(message)
          .replaceFirst(".")
          .replace("Set `locale` in the configuration, or ", "Please ");
    }
  }

  /** A table on a sheet, with the columns in which it has a value. */
  record Coverage(String table, String period, long valid, long invalid, List<String> columns) {}

  private static final int STATISTICS_FIELDS = 6;
  private static final Pattern SETTING_ADVICE = Pattern.compile(",? or [^.\"`]*`[^\"]*\\.$");
  private static final Pattern CELL = Pattern.compile("[A-Z]{1,3}[1-9]\\d*");

  private final Warehouse warehouse;

  AuditReader(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  void faults(String table, Consumer<Fault> faults) {
    faults(table, Expressions.alwaysTrue(), faults);
  }

  /** The errors of some files. Those of other files in the same data files may come too. */
  void faults(String table, Set<String> files, Consumer<Fault> faults) {
    faults(table, Expressions.in(Lineage.FILE, files), faults);
  }

  void coverage(Consumer<Coverage> sheets) {
    read(
        AuditTables.SHEETS.table(),
        Expressions.alwaysTrue(),
        List.of("table_name", Lineage.PERIOD, "rows_valid", "statistics", "rows_invalid"),
        row -> {
          if (!row.isNullAt(0) && !row.isNullAt(3)) {
            ArrayData statistics = row.getArray(3);
            List<String> columns = new ArrayList<>();
            for (int at = 0; at < statistics.size(); at++) {
              RowData column = statistics.getRow(at, STATISTICS_FIELDS);
              if (column.getLong(1) < row.getLong(2)) {
                columns.add(text(column, 0));
              }
            }
            sheets.accept(
                new Coverage(text(row, 0), text(row, 1), row.getLong(2), row.getLong(4), columns));
          }
        });
  }

  private void faults(String table, Expression filter, Consumer<Fault> faults) {
    read(
        table + RecordTables.INVALID,
        filter,
        List.of(Lineage.FILE, Lineage.SHEET, Lineage.ROW, "errors"),
        row -> {
          ArrayData errors = row.getArray(3);
          for (int at = 0; at < errors.size(); at++) {
            RowData error = errors.getRow(at, RecordTables.ERROR_FIELDS);
            faults.accept(
                new Fault(
                    text(row, 0),
                    text(row, 1),
                    row.getInt(2),
                    text(error, 0),
                    text(error, 1),
                    text(error, 2),
                    text(error, 3),
                    text(error, 4)));
          }
        });
  }

  private void read(String name, Expression filter, List<String> columns, Consumer<RowData> rows) {
    warehouse
        .table(name)
        .ifPresent(
            table -> {
              Schema projection =
                  new Schema(columns.stream().map(table.schema()::findField).toList());
              TableRows.read(table, filter, projection, rows);
            });
  }

  private static String text(RowData row, int column) {
    return row.isNullAt(column) ? "" : row.getString(column).toString();
  }
}
