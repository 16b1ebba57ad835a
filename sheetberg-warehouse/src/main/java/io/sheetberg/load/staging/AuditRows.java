package io.sheetberg.load.staging;

import io.sheetberg.conform.result.ColumnStatistics;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Target;
import io.sheetberg.lake.rows.Utf8;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Comment;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;

/** The rows that account for one sheet, in the columns of their tables. */
record AuditRows(Utf8 file, Utf8 sheet) {
  AuditRows(String file, String sheet) {
    this(new Utf8(file), new Utf8(sheet));
  }

  RowData skipped(int row, String kind, String content) {
    return GenericRowData.of(file, sheet, row, new Utf8(kind), new Utf8(content));
  }

  RowData comment(Comment comment) {
    return GenericRowData.of(
        file,
        sheet,
        comment.row(),
        new Utf8(Addresses.letters(comment.column())),
        new Utf8(comment.author()),
        new Utf8(comment.content()));
  }

  RowData invalid(Target target, InvalidRecord record) {
    Utf8 period = Utf8.of(target.period());
    Utf8 reason = new Utf8(record.reason());
    GenericArrayData errors =
        new GenericArrayData(record.errors().stream().map(AuditRows::violation).toArray());
    GenericMapData raw = map(record.raw());
    if (!target.unpivoted()) {
      return GenericRowData.of(file, sheet, record.row(), period, reason, errors, raw);
    }
    Utf8 column = record.column() == 0 ? null : new Utf8(Addresses.letters(record.column()));
    return GenericRowData.of(file, sheet, record.row(), period, column, reason, errors, raw);
  }

  RowData sheet(SheetResult result) {
    Target target = result.target();
    return GenericRowData.of(
        file,
        sheet,
        target == null ? null : Utf8.of(target.period()),
        target == null ? null : new Utf8(target.table()),
        Utf8.of(result.reason()),
        new GenericArrayData(result.headerRows().toArray()),
        new GenericArrayData(result.headers().stream().map(Utf8::new).toArray()),
        result.rowsValid(),
        result.rowsInvalid(),
        result.rowsSkipped(),
        new Utf8(result.totalsCheck()),
        new GenericArrayData(result.statistics().stream().map(AuditRows::statistics).toArray()),
        result.cellsUnread());
  }

  static GenericMapData map(Map<String, String> texts) {
    Map<Utf8, Utf8> map = new LinkedHashMap<>();
    texts.forEach((key, text) -> map.put(new Utf8(key), new Utf8(text)));
    return new GenericMapData(map);
  }

  private static RowData violation(InvalidRecord.Violation error) {
    return GenericRowData.of(
        Utf8.of(error.columnName()),
        Utf8.of(error.cell()),
        Utf8.of(error.value()),
        new Utf8(error.rule()),
        new Utf8(error.message()));
  }

  private static RowData statistics(ColumnStatistics column) {
    return GenericRowData.of(
        new Utf8(column.column()),
        column.nulls(),
        Utf8.of(column.minimum()),
        Utf8.of(column.maximum()),
        column.sum(),
        column.invalidSum());
  }
}
