package io.sheetberg.bench;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/**
 * The fastest thing that a user could write for the tall files: fastexcel-reader into Iceberg's
 * Parquet writer on every core, with no checks and no catalog. Arguments: folder, output folder.
 */
public final class PlainLoop {
  private static final Kind[] KINDS = Kind.MIX.toArray(Kind[]::new);
  private static final Schema SCHEMA =
      new Schema(IntStream.range(0, KINDS.length).mapToObj(PlainLoop::field).toList());

  private PlainLoop() {}

  public static void main(String[] arguments) throws IOException {
    List<Path> files;
    try (Stream<Path> listing = Files.list(Path.of(arguments[0]))) {
      files = listing.toList();
    }
    ExecutorService cores =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    for (Path file : files) {
      cores.execute(() -> convert(file, Path.of(arguments[1], file.getFileName() + ".parquet")));
    }
    cores.shutdown();
  }

  private static void convert(Path file, Path output) {
    Record record = GenericRecord.create(SCHEMA);
    try (ReadableWorkbook workbook = new ReadableWorkbook(file.toFile());
        Stream<Row> rows = workbook.getFirstSheet().openStream();
        FileAppender<Record> writer =
            Parquet.write(org.apache.iceberg.Files.localOutput(output.toFile()))
                .schema(SCHEMA)
                .createWriterFunc(GenericParquetWriter::create)
                .set(TableProperties.PARQUET_COMPRESSION, "zstd")
                .set(TableProperties.PARQUET_COMPRESSION_LEVEL, "1")
                .build()) {
      rows.skip(1)
          .forEach(
              row -> {
                for (int column = 0; column < KINDS.length; column++) {
                  record.set(column, value(KINDS[column], row.getCell(column)));
                }
                writer.add(record);
              });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Object value(Kind kind, Cell cell) {
    return switch (kind) {
      case CUSTOMER, REGION, TOKEN -> cell.asString();
      case DAY -> cell.asDate().toLocalDate();
      case UNITS -> Long.valueOf(cell.asNumber().longValue());
      case AMOUNT -> cell.asNumber().setScale(2);
      case RATIO -> Double.valueOf(cell.asNumber().doubleValue());
      case FLAG -> cell.asBoolean();
    };
  }

  private static Types.NestedField field(int column) {
    Kind kind = KINDS[column];
    return Types.NestedField.optional(
        column + 1, kind.header(column), Types.fromPrimitiveString(kind.type()));
  }
}
