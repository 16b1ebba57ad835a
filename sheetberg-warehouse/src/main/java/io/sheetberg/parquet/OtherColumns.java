package io.sheetberg.parquet;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.iceberg.FieldMetrics;
import org.apache.iceberg.Schema;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.flink.data.FlinkParquetWriters;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.parquet.ParquetValueWriter;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriteStore;
import org.apache.parquet.schema.MessageType;

/** The columns of a file that are no {@link FlatColumn}, written by Iceberg's writer for Flink. */
final class OtherColumns {
  private static final ParquetProperties PROPERTIES =
      ParquetProperties.builder().withSizeStatisticsEnabled(false).build();

  private final Schema schema;
  private final MessageType type;
  private final ProjectedRowData projection;
  private final ParquetValueWriter<RowData> writer;
  private ColumnWriteStore store;

  OtherColumns(Schema whole, List<Integer> positions, PageWriteStore pages) {
    schema = new Schema(positions.stream().map(whole.columns()::get).toList());
    type = ParquetSchemaUtil.convert(schema, ParquetFile.ROOT);
    projection = ProjectedRowData.from(Ints.toArray(positions));
    writer = FlinkParquetWriters.buildWriter(FlinkSchemaUtil.convert(schema), type);
    startRowGroup(pages);
  }

  void startRowGroup(PageWriteStore pages) {
    store = PROPERTIES.newColumnWriteStore(type, pages);
    writer.setColumnStore(store);
  }

  void add(RowData wholeRow) {
    write(projection.replaceRow(wholeRow));
  }

  void add(ColumnBatch batch) {
    batch.forEach(schema, this::write);
  }

  /** With the pages that are written. */
  long heldBytes() {
    return store.getBufferedSize();
  }

  void endRowGroup() {
    store.close();
  }

  Stream<FieldMetrics<?>> metrics() {
    return writer.metrics();
  }

  private void write(RowData row) {
    writer.write(0, row);
    store.endRecord();
  }
}
