package io.sheetberg.parquet;

import io.sheetberg.conform.result.Vector;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;

/** Some thousands of rows that are held column by column. A column that they lack is null. */
public interface ColumnBatch {
  int size();

  /** Each column by its name. */
  Map<String, Vector> vectors();

  /** Gives a row by its index, in the columns of a schema and in a reused object. */
  IntFunction<RowData> rows(Schema schema);

  default void forEach(Schema schema, Consumer<RowData> consumer) {
    IntFunction<RowData> rows = rows(schema);
    for (int index = 0; index < size(); index++) {
      consumer.accept(rows.apply(index));
    }
  }
}
