package io.sheetberg.workbook.records;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.FileSheet;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.MessageColumnIO;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** A Parquet file as one sheet of records. One row group is in memory at a time. */
public final class ParquetWorkbook {

  private interface FileAction<T> {
    T take() throws IOException;
  }

  private ParquetWorkbook() {}

  public static Workbook open(Path file) throws IOException {
    try (ParquetFileReader reader = guarded(() -> reader(file))) {
      Limits.ROWS.check(reader.getRecordCount());
      reader.getRowGroups().forEach(ParquetWorkbook::check);
    }
    return FileWorkbook.of(
        List.of(FileSheet.plain("", Sheet.Kind.RECORDS, rows -> read(file, rows))));
  }

  private static void check(BlockMetaData group) {
    Limits.ROW_GROUP_BYTES.check(group.getCompressedSize());
    for (ColumnChunkMetaData column : group.getColumns()) {
      CompressionCodecName codec = column.getCodec();
      if (codec == CompressionCodecName.LZO
          || codec == CompressionCodecName.BROTLI
          || codec == CompressionCodecName.LZ4) {
        throw new UnreadableFileException(
            "The Parquet file is compressed with " + codec + ". Write it with Snappy or zstd.");
      }
    }
  }

  private static List<CellRange> read(Path file, Consumer<Row> rows) throws IOException {
    try (ParquetFileReader reader = guarded(() -> reader(file))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      MessageColumnIO columns =
          new ColumnIOFactory(reader.getFileMetaData().getCreatedBy()).getColumnIO(schema);
      ParquetRows materializer = new ParquetRows(schema);
      rows.accept(materializer.header());
      while (true) {
        PageReadStore group = guarded(reader::readNextRowGroup);
        if (group == null) {
          return List.of();
        }
        RecordReader<Row> records = guarded(() -> columns.getRecordReader(group, materializer));
        for (long left = group.getRowCount(); left > 0; left--) {
          Row row = guarded(records::read);
          if (row.size() > 0) {
            rows.accept(row);
          }
        }
      }
    }
  }

  /**
   * The library makes arrays of whatever length a damaged page claims, and recurses as deep as a
   * schema goes. Left alone, either would stop the job again at every retry of the file.
   */
  private static <T> T guarded(FileAction<T> step) throws IOException {
    try {
      return step.take();
    } catch (OutOfMemoryError | StackOverflowError e) {
      throw new UnreadableFileException(
          "The Parquet file is damaged, or a part of it does not fit in memory. Send it again, with"
              + " smaller row groups.",
          e);
    }
  }

  private static ParquetFileReader reader(Path file) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(file),
        ParquetReadOptions.builder(new PlainParquetConfiguration())
            .usePageChecksumVerification(true)
            .withAllocator(new BoundedAllocator())
            .build());
  }

  /** The library allocates whatever size a footer or a page header claims. */
  private static final class BoundedAllocator extends HeapByteBufferAllocator {
    @Override
    public ByteBuffer allocate(int size) {
      Limits.ROW_GROUP_BYTES.check(size);
      return super.allocate(size);
    }
  }
}
