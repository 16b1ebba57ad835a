package io.sheetberg.sql;

import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.values.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Turns one pass over a sheet into the rows of {@link ReadWorkbook}. */
final class RowSink implements SheetSink {
  private final String sheet;
  private final Consumer<Row> rows;

  RowSink(String sheet, Consumer<Row> rows) {
    this.sheet = sheet;
    this.rows = rows;
  }

  /** The one row of a file that gives no records. */
  static Row ofFile(String status, @Nullable String reason) {
    return Row.of(status, null, null, null, null, reason, null);
  }

  @Override
  public void records(RecordBatch batch) {
    Target target = batch.target();
    // A raw table repeats the records of another.
    if (Names.isReservedTable(target.table())) {
      return;
    }
    for (int record = 0; record < batch.size(); record++) {
      Map<String, @Nullable String> fields = new LinkedHashMap<>();
      for (int column = 0; column < target.columns().size(); column++) {
        fields.put(target.columns().get(column).name(), batch.text(column, record));
      }
      int row = batch.sourceRows()[record];
      rows.accept(Row.of("valid", target.table(), sheet, row, target.period(), null, fields));
    }
  }

  @Override
  public void invalid(Target target, InvalidRecord record) {
    rows.accept(
        Row.of(
            "invalid",
            target.table(),
            sheet,
            record.row(),
            target.period(),
            record.reason(),
            record.raw()));
  }

  @Override
  public void skipped(int row, String kind, String content) {
    rows.accept(Row.of("skipped", null, sheet, row, null, kind, Map.of("content", content)));
  }

  @Override
  public void keep() {}
}
