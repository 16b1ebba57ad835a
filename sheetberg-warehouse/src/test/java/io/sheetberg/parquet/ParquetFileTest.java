package io.sheetberg.parquet;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.rows.Utf8;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Files;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.flink.data.FlinkParquetWriters;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Iceberg's own writer is the oracle, for the rows that readers find and for the metrics. */
class ParquetFileTest {
  private static final Types.StringType TEXT = Types.StringType.get();
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "few", TEXT),
          optional(2, "unique", TEXT),
          optional(3, "growing", TEXT),
          optional(4, "late", TEXT),
          optional(5, "early", TEXT),
          optional(6, "constant", TEXT),
          optional(7, "whole", Types.LongType.get()),
          optional(8, "day", Types.DateType.get()),
          optional(9, "ratio", Types.DoubleType.get()),
          optional(10, "flag", Types.BooleanType.get()),
          optional(11, "wide", Types.DecimalType.of(30, 2)),
          optional(12, "moment", Types.TimestampType.withoutZone()),
          optional(13, "small", Types.DecimalType.of(9, 2)),
          optional(14, "amount", Types.DecimalType.of(18, 2)),
          optional(15, "list", Types.ListType.ofOptional(20, TEXT)),
          optional(16, "absent", Types.DoubleType.get()));
  private static final Map<String, String> PROPERTIES =
      Map.of("write.metadata.metrics.column.constant", "full");
  private static final List<String> FEW = List.of("", "a", "Zürich", "\uFFFD", "😀", "東京");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1000000, 1",
    "9, 4, 1000000, 1",
    "45000, 4096, 99000000, 1",
    "5000, 1, 200000, 2",
    "5000, 700, 200000, 2"
  })
  void writesWhatIcebergWould(int size, int batchSize, int heldBytes, int leastRowGroups)
      throws IOException, SQLException {
    Random random = new Random(size);
    List<GenericRowData> rows = IntStream.range(0, size).mapToObj(at -> row(at, random)).toList();
    ParquetFile file = new ParquetFile(output("ours"), SCHEMA, PROPERTIES, heldBytes);
    TextPool.Builder pool = new TextPool.Builder();
    Map<String, Integer> codes = new HashMap<>();
    for (int from = 0; from < size; from += batchSize) {
      if (batchSize == 1) {
        file.add(rows.get(from));
      } else {
        file.add(new Batch(rows.subList(from, Math.min(size, from + batchSize)), pool, codes));
      }
    }
    DataFile ours = file.finish(PartitionSpec.unpartitioned()).build();
    DataFile theirs = writeWithIceberg(rows);

    assertThat(read(ours)).isEqualTo(read(theirs));
    assertThat(checksumInDuckDb(ours)).isEqualTo(checksumInDuckDb(theirs));
    assertThat(metrics(ours)).isEqualTo(metrics(theirs));
    assertThat(ours.fileSizeInBytes()).isEqualTo(folder.resolve("ours").toFile().length());
    assertThat(ours.splitOffsets()).hasSizeGreaterThanOrEqualTo(leastRowGroups);
  }

  private static GenericRowData row(int at, Random random) {
    Utf8 few = new Utf8(FEW.get(random.nextInt(FEW.size())));
    GenericRowData row =
        GenericRowData.of(
            few,
            new Utf8(Long.toHexString(random.nextLong())),
            new Utf8("outgrows its dictionary ".repeat(8) + at / 3),
            at < 25_000 ? null : few,
            at < 100 ? few : null,
            new Utf8("a path that is longer than a cut bound.xlsx"),
            random.nextLong(),
            random.nextInt(-20_000, 20_000),
            random.nextInt(50) == 0 ? Double.NaN : random.nextGaussian(),
            random.nextBoolean(),
            DecimalData.fromBigDecimal(BigDecimal.valueOf(random.nextLong(), 2), 30, 2),
            TimestampData.fromEpochMillis(random.nextLong(-1L << 40, 1L << 41)),
            DecimalData.fromUnscaledLong(random.nextInt(-999_999, 999_999), 9, 2),
            DecimalData.fromUnscaledLong(random.nextLong(-1L << 50, 1L << 50), 18, 2),
            new GenericArrayData(new Object[] {few}),
            null);
    row.setField(random.nextInt(row.getArity()), null);
    return row;
  }

  /** Batches share a pool, which has texts of other columns too. */
  private record Batch(List<GenericRowData> rows, TextPool.Builder pool, Map<String, Integer> codes)
      implements ColumnBatch {
    @Override
    public int size() {
      return rows.size();
    }

    @Override
    public Map<String, Vector> vectors() {
      Map<String, Vector> vectors = new HashMap<>();
      for (Types.NestedField field : SCHEMA.columns()) {
        List<@Nullable Object> values =
            rows.stream().map(row -> row.getField(field.fieldId() - 1)).toList();
        if (field.type().equals(TEXT)) {
          vectors.put(field.name(), texts(values));
        } else if (NumberColumn.takes(field.type())) {
          vectors.put(field.name(), longs(values));
        }
      }
      vectors.remove("absent");
      return vectors;
    }

    @Override
    public IntFunction<RowData> rows(Schema schema) {
      return index -> {
        RowData[] arranged = new RowData[1];
        TableRows.arranging(SCHEMA, schema, row -> arranged[0] = row).accept(rows.get(index));
        return arranged[0];
      };
    }

    private Vector texts(List<@Nullable Object> values) {
      IntStream own =
          values.stream()
              .mapToInt(
                  text ->
                      text == null
                          ? TextPool.NULL
                          : codes.computeIfAbsent(text.toString(), pool::add));
      return new Vector.Texts(own.toArray(), pool.build());
    }

    private static Vector longs(List<@Nullable Object> values) {
      Vector.Longs longs = new Vector.Longs(new long[values.size()], new boolean[values.size()]);
      for (int at = 0; at < values.size(); at++) {
        Object value = values.get(at);
        longs.present()[at] = value != null;
        longs.values()[at] = value == null ? -1 : bits(value);
      }
      return longs;
    }

    private static long bits(Object value) {
      if (value instanceof Double number) {
        return Double.doubleToRawLongBits(number);
      } else if (value instanceof Boolean flag) {
        return flag ? 1 : 0;
      } else if (value instanceof TimestampData time) {
        return time.getMillisecond();
      }
      return value instanceof DecimalData decimal
          ? decimal.toUnscaledLong()
          : ((Number) value).longValue();
    }
  }

  private OutputFile output(String name) {
    return Files.localOutput(folder.resolve(name).toFile());
  }

  private DataFile writeWithIceberg(List<GenericRowData> rows) throws IOException {
    DataWriter<RowData> writer =
        Parquet.writeData(output("theirs"))
            .schema(SCHEMA)
            .metricsConfig(MetricsConfig.from(PROPERTIES, SCHEMA, null))
            .createWriterFunc(
                type -> FlinkParquetWriters.buildWriter(FlinkSchemaUtil.convert(SCHEMA), type))
            .withSpec(PartitionSpec.unpartitioned())
            .build();
    try (writer) {
      rows.forEach(writer::write);
    }
    return writer.toDataFile();
  }

  private static List<Object> metrics(DataFile file) {
    return List.of(
        file.recordCount(),
        Map.copyOf(file.valueCounts()),
        Map.copyOf(file.nullValueCounts()),
        Map.copyOf(file.nanValueCounts()),
        Map.copyOf(file.lowerBounds()),
        Map.copyOf(file.upperBounds()));
  }

  private static List<Record> read(DataFile file) throws IOException {
    List<Record> records = new ArrayList<>();
    try (CloseableIterable<Record> reader =
        Parquet.read(Files.localInput(file.location()))
            .project(SCHEMA)
            .createReaderFunc(type -> GenericParquetReaders.buildReader(SCHEMA, type))
            .build()) {
      reader.forEach(records::add);
    }
    return records;
  }

  private static String checksumInDuckDb(DataFile file) throws SQLException {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement();
        ResultSet result =
            statement.executeQuery(
                "select sum(hash(t)) from read_parquet('" + file.location() + "') t")) {
      result.next();
      return result.getString(1);
    }
  }
}
