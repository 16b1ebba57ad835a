package io.sheetberg.load.staging;

import io.sheetberg.lake.rows.DataFileWriter;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.TableShape;
import java.util.List;
import org.apache.flink.table.data.RowData;

/** Rows that are in their shape's columns. */
record RowChunk(TableShape shape, String sourceFile, List<RowData> rows, long weight)
    implements Chunk {

  @Override
  public void writeTo(DataFileWriter writer) {
    rows.forEach(
        TableRows.arranging(shape.schema(), writer.schema(), row -> writer.write(sourceFile, row)));
  }
}
