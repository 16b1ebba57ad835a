package io.sheetberg.parquet;

import io.sheetberg.conform.result.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FieldMetrics;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.ParquetSchemaUtil;
import org.apache.iceberg.parquet.ParquetUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Iceberg data file, from rows or from whole columns. Only the values of a page are
 * encoded here: page headers, indexes and the footer are Parquet's work, and the schema and the
 * metrics Iceberg's.
 */
public final class ParquetFile {
  static final String ROOT = "table";
  private static final int PAGE_ROWS = 20_000;
  private static final int ROWS_BETWEEN_CHECKS = 16;

  private final OutputFile output;
  private final Schema schema;
  private final MessageType type;
  private final MetricsConfig metricsConfig;
  private final ZstdPages compressor;
  private final int mostHeldBytes;
  private final List<FlatColumn> columns = new ArrayList<>();
  private final @Nullable OtherColumns others;
  private ColumnChunkPageWriteStore pages;
  private @Nullable ParquetFileWriter writer;
  private long writtenPageBytes;
  private int pageRows;
  private int groupRows;
  private int rowGroups;
  private long rows;

  /**
   * @param properties the table's, for the level of compression and the metrics to keep
   * @param mostHeldBytes the memory at which a row group ends
   */
  public ParquetFile(
      OutputFile output, Schema schema, Map<String, String> properties, int mostHeldBytes) {
    this.output = output;
    this.schema = schema;
    this.type = ParquetSchemaUtil.convert(schema, ROOT);
    this.metricsConfig = MetricsConfig.from(properties, schema, null);
    this.compressor =
        new ZstdPages(
            PropertyUtil.propertyAsInt(properties, TableProperties.PARQUET_COMPRESSION_LEVEL, 1));
    this.mostHeldBytes = mostHeldBytes;
    this.pages = newPages();
    List<Integer> rest = new ArrayList<>();
    for (int position = 0; position < schema.columns().size(); position++) {
      Types.NestedField field = schema.columns().get(position);
      if (field.isOptional() && field.type().typeId() == Type.TypeID.STRING) {
        columns.add(new TextColumn(field.name(), position, descriptor(position)));
      } else if (field.isOptional() && NumberColumn.takes(field.type())) {
        columns.add(new NumberColumn(field, position, descriptor(position)));
      } else {
        rest.add(position);
      }
    }
    this.others = rest.isEmpty() ? null : new OtherColumns(schema, rest, pages);
  }

  public long rows() {
    return rows;
  }

  /** How many column chunks its footer describes so far. That stays in memory until it ends. */
  public long columnChunks() {
    return (long) rowGroups * schema.columns().size();
  }

  /** The row may be reused afterwards. */
  public void add(RowData row) {
    for (FlatColumn column : columns) {
      column.add(row);
    }
    if (others != null) {
      others.add(row);
    }
    count(1);
    if (rows % ROWS_BETWEEN_CHECKS == 0) {
      writeIfFull();
    }
  }

  public void add(ColumnBatch batch) {
    Map<String, Vector> vectors = batch.vectors();
    for (FlatColumn column : columns) {
      column.add(vectors.get(column.name()), batch.size());
    }
    if (others != null) {
      others.add(batch);
    }
    count(batch.size());
    writeIfFull();
  }

  /** Ends the file, and describes all of it but its partition. */
  public DataFiles.Builder finish(PartitionSpec spec) {
    try {
      endRowGroup();
      ParquetFileWriter file = writer();
      file.end(Map.of("iceberg.schema", SchemaParser.toJson(schema)));
      ParquetMetadata footer = file.getFooter();
      return DataFiles.builder(spec)
          .withPath(output.location())
          .withFormat(FileFormat.PARQUET)
          .withFileSizeInBytes(file.getPos())
          .withSplitOffsets(ParquetUtil.getSplitOffsets(footer))
          .withMetrics(ParquetUtil.footerMetrics(footer, metrics(), metricsConfig));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void count(int added) {
    pageRows += added;
    groupRows += added;
    rows += added;
  }

  private void writeIfFull() {
    try {
      if (pageRows >= PAGE_ROWS || heldBytes() > mostHeldBytes) {
        endPages();
        // Well short of the limit, so that the next pages have room to grow.
        if (heldBytes() > mostHeldBytes * 0.75) {
          endRowGroup();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private long heldBytes() {
    long bytes = writtenPageBytes + (others == null ? 0 : others.heldBytes());
    for (FlatColumn column : columns) {
      bytes += column.heldBytes();
    }
    return bytes;
  }

  private void endPages() throws IOException {
    if (pageRows > 0) {
      writtenPageBytes = 0;
      for (FlatColumn column : columns) {
        PageWriter ofColumn = pages.getPageWriter(column.descriptor());
        column.endPage(ofColumn);
        writtenPageBytes += ofColumn.getMemSize();
      }
      pageRows = 0;
    }
  }

  private void endRowGroup() throws IOException {
    if (groupRows == 0) {
      return;
    }
    endPages();
    for (FlatColumn column : columns) {
      column.endRowGroup(pages.getPageWriter(column.descriptor()));
    }
    if (others != null) {
      others.endRowGroup();
    }
    ParquetFileWriter file = writer();
    file.startBlock(groupRows);
    pages.flushToFileWriter(file);
    file.endBlock();
    rowGroups++;
    groupRows = 0;
    writtenPageBytes = 0;
    pages = newPages();
    if (others != null) {
      others.startRowGroup(pages);
    }
  }

  /** Opened late, so that rows that are abandoned in memory leave no file. */
  private ParquetFileWriter writer() throws IOException {
    if (writer == null) {
      writer =
          new ParquetFileWriter(
              new Destination(output),
              type,
              ParquetFileWriter.Mode.CREATE,
              mostHeldBytes,
              0,
              ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
              ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
              ParquetProperties.DEFAULT_PAGE_WRITE_CHECKSUM_ENABLED);
      writer.start();
    }
    return writer;
  }

  private ColumnChunkPageWriteStore newPages() {
    return new ColumnChunkPageWriteStore(
        compressor,
        type,
        HeapByteBufferAllocator.getInstance(),
        ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH);
  }

  private ColumnDescriptor descriptor(int position) {
    return type.getColumnDescription(new String[] {type.getFieldName(position)});
  }

  private Stream<FieldMetrics<?>> metrics() {
    return Stream.concat(
        columns.stream().flatMap(column -> column.metrics(rows)),
        others == null ? Stream.empty() : others.metrics());
  }

  private UncheckedIOException failure(IOException cause) {
    return new UncheckedIOException("Cannot write " + output.location() + ": " + cause, cause);
  }
}
