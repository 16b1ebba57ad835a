package io.sheetberg.load;

import io.sheetberg.conform.Column;
import io.sheetberg.conform.RecordBatch;
import io.sheetberg.conform.Vector;
import io.sheetberg.lake.Lineage;
import io.sheetberg.lake.TableShape;
import io.sheetberg.lake.Utf8;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.Addresses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.iceberg.Schema;
import org.jspecify.annotations.Nullable;

/** A batch of typed records, with their lineage. */
record BatchChunk(TableShape shape, String sourceFile, String sheet, RecordBatch batch)
    implements Chunk {

  /** One column's value for each record, in Flink's internal form. */
  private interface Values {
    @Nullable Object of(int record);
  }

  @Override
  public long weight() {
    return (long) batch.size() * (batch.vectors().size() + 1);
  }

  @Override
  public void forEach(Schema schema, Consumer<RowData> rows) {
    Map<String, Values> byName = columns();
    Values[] columns =
        schema.columns().stream()
            .map(column -> byName.getOrDefault(column.name(), record -> null))
            .toArray(Values[]::new);
    GenericRowData row = new GenericRowData(columns.length);
    for (int record = 0; record < batch.size(); record++) {
      for (int column = 0; column < columns.length; column++) {
        row.setField(column, columns[column].of(record));
      }
      rows.accept(row);
    }
  }

  private Map<String, Values> columns() {
    Map<String, Values> columns = new HashMap<>();
    List<Column> business = batch.target().columns();
    for (int i = 0; i < business.size(); i++) {
      columns.put(business.get(i).name(), values(business.get(i).type(), batch.vectors().get(i)));
    }
    columns.put(Lineage.FILE, constant(sourceFile));
    columns.put(Lineage.SHEET, constant(sheet));
    columns.put(Lineage.PERIOD, constant(batch.target().period()));
    columns.put(Lineage.ROW, record -> batch.sourceRows()[record]);
    if (batch.target().unpivoted()) {
      columns.put(
          Lineage.COLUMN, record -> new Utf8(Addresses.letters(batch.sourceColumns()[record])));
    }
    return columns;
  }

  private static Values constant(@Nullable String text) {
    Utf8 value = Utf8.of(text);
    return record -> value;
  }

  private static Values values(ColumnType type, Vector vector) {
    if (vector instanceof Vector.Texts texts) {
      return record -> Utf8.of(texts.values()[record]);
    }
    if (vector instanceof Vector.Decimals decimals) {
      return record ->
          decimals.isNull(record)
              ? null
              : DecimalData.fromBigDecimal(
                  decimals.values()[record], type.precision(), type.scale());
    }
    Vector.Longs longs = (Vector.Longs) vector;
    return record -> longs.isNull(record) ? null : box(type, longs.values()[record]);
  }

  private static Object box(ColumnType type, long value) {
    return switch (type.kind()) {
      case LONG -> Long.valueOf(value);
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(value));
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case DATE -> Integer.valueOf((int) value);
      case TIMESTAMP -> TimestampData.fromEpochMillis(value);
      case DECIMAL -> DecimalData.fromUnscaledLong(value, type.precision(), type.scale());
      case STRING -> throw new IllegalArgumentException("Text does not fit 64 bits");
    };
  }
}
