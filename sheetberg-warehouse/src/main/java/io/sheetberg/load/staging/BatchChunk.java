package io.sheetberg.load.staging;

import com.google.common.primitives.Ints;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.lake.rows.DataFileWriter;
import io.sheetberg.lake.rows.Utf8;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.parquet.ColumnBatch;
import io.sheetberg.workbook.Addresses;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A batch of typed records, with their lineage. */
record BatchChunk(TableShape shape, String sourceFile, String sheet, RecordBatch batch)
    implements Chunk, ColumnBatch {

  /** One column's value for each record, in Flink's internal form. */
  private interface Values {
    @Nullable Object of(int record);
  }

  @Override
  public long weight() {
    return (long) size() * (batch.vectors().size() + 1);
  }

  @Override
  public void writeTo(DataFileWriter writer) {
    writer.write(sourceFile, this);
  }

  @Override
  public int size() {
    return batch.size();
  }

  @Override
  public Map<String, Vector> vectors() {
    Map<String, Vector> vectors = new HashMap<>();
    List<BusinessColumn> business = batch.target().columns();
    for (int i = 0; i < business.size(); i++) {
      vectors.put(business.get(i).name(), batch.vectors().get(i));
    }
    vectors.put(Lineage.FILE, Vector.Texts.constant(sourceFile, size()));
    vectors.put(Lineage.SHEET, Vector.Texts.constant(sheet, size()));
    vectors.put(Lineage.PERIOD, Vector.Texts.constant(batch.target().period(), size()));
    vectors.put(Lineage.ROW, sourceRows());
    if (batch.target().unpivoted()) {
      vectors.put(Lineage.COLUMN, sourceColumns());
    }
    return vectors;
  }

  @Override
  public IntFunction<RowData> rows(Schema schema) {
    Map<String, Vector> vectors = vectors();
    Values[] columns =
        schema.columns().stream()
            .map(column -> values(column.name(), vectors.get(column.name())))
            .toArray(Values[]::new);
    GenericRowData row = new GenericRowData(columns.length);
    return record -> {
      for (int column = 0; column < columns.length; column++) {
        row.setField(column, columns[column].of(record));
      }
      return row;
    };
  }

  private Vector sourceRows() {
    long[] rows = new long[size()];
    Arrays.setAll(rows, record -> batch.sourceRows()[record]);
    boolean[] present = new boolean[size()];
    Arrays.fill(present, true);
    return new Vector.Longs(rows, present);
  }

  private Vector sourceColumns() {
    int[] columns = batch.sourceColumns();
    int[] codeOfColumn = new int[Ints.max(columns) + 1];
    int[] codes = new int[size()];
    TextPool.Builder letters = new TextPool.Builder();
    for (int record = 0; record < size(); record++) {
      int column = columns[record];
      if (codeOfColumn[column] == TextPool.NULL) {
        codeOfColumn[column] = letters.add(Addresses.letters(column));
      }
      codes[record] = codeOfColumn[column];
    }
    return new Vector.Texts(codes, letters.build());
  }

  private Values values(String column, @Nullable Vector vector) {
    if (column.equals(Lineage.UNREAD)) {
      return record -> {
        Map<String, String> texts = batch.unread().get(record);
        return texts == null ? null : AuditRows.map(texts);
      };
    }
    if (vector == null) {
      return record -> null;
    }
    if (vector instanceof Vector.Texts texts) {
      return record -> Utf8.of(texts.text(record));
    }
    Type type = shape.schema().asStruct().fieldType(column);
    if (vector instanceof Vector.Decimals decimals) {
      Types.DecimalType decimal = (Types.DecimalType) type;
      return record ->
          decimals.isNull(record)
              ? null
              : DecimalData.fromBigDecimal(
                  decimals.values()[record], decimal.precision(), decimal.scale());
    }
    Vector.Longs longs = (Vector.Longs) vector;
    return record -> longs.isNull(record) ? null : box(type, longs.values()[record]);
  }

  private static Object box(Type type, long value) {
    if (type instanceof Types.DecimalType decimal) {
      return DecimalData.fromUnscaledLong(value, decimal.precision(), decimal.scale());
    }
    return switch (type.typeId()) {
      case DOUBLE -> Double.valueOf(Double.longBitsToDouble(value));
      case BOOLEAN -> Boolean.valueOf(value != 0);
      case DATE, INTEGER -> Integer.valueOf((int) value);
      case TIMESTAMP -> TimestampData.fromEpochMillis(value);
      default -> Long.valueOf(value);
    };
  }
}
