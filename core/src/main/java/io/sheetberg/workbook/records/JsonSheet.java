package io.sheetberg.workbook.records;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.FileSheet;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.records.JsonFieldScan.FieldTree;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of JSON records. Its header needs every field, and the last record may bring a new one,
 * so a sure reading takes two passes. Most files have all their fields early, and take one.
 */
final class JsonSheet implements Sheet {
  private static final int OPENING_RECORDS = 1_000;

  private final String name;
  private final JsonRecords records;
  private volatile @Nullable FieldTree allFields;
  private volatile boolean hasLateFields;

  JsonSheet(String name, JsonRecords records) {
    this.name = name;
    this.records = records;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Kind kind() {
    return Kind.RECORDS;
  }

  @Override
  public boolean isHidden() {
    return false;
  }

  @Override
  public List<CellRange> read(Consumer<Row> rows) {
    return FileSheet.read(receiver -> walk(allFields(), receiver), rows);
  }

  @Override
  public boolean tryRead(Consumer<Row> rows) {
    if (allFields != null || hasLateFields) {
      read(rows);
      return true;
    }
    AtomicBoolean isWhole = new AtomicBoolean(true);
    FileSheet.read(
        receiver -> {
          try {
            return walk(JsonFieldScan.of(records, OPENING_RECORDS), receiver);
          } catch (JsonRows.UnknownField late) {
            hasLateFields = true;
            isWhole.set(false);
            return List.of();
          }
        },
        rows);
    return isWhole.get();
  }

  @Override
  public void comments(Consumer<Comment> comments) {}

  private FieldTree allFields() throws IOException {
    FieldTree fields = allFields;
    if (fields == null) {
      fields = JsonFieldScan.of(records, Integer.MAX_VALUE);
      allFields = fields;
    }
    return fields;
  }

  private List<CellRange> walk(FieldTree fields, Consumer<Row> rows) throws IOException {
    rows.accept(fields.header());
    records.walk(new JsonRows(fields, rows));
    return List.of();
  }
}
