package io.sheetberg.load;

import io.sheetberg.lake.TableRows;
import io.sheetberg.lake.TableShape;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;

/** Rows that are in their shape's columns. */
record RowChunk(TableShape shape, String sourceFile, List<RowData> rows, long weight)
    implements Chunk {

  @Override
  public void forEach(Schema schema, Consumer<RowData> consumer) {
    rows.forEach(TableRows.arranging(shape.schema(), schema, consumer));
  }
}
