package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetTest {
  @TempDir Path folder;

  @Test
  void valuesKeepTheirMeaning() throws IOException {
    byte[] file =
        write(
            """
            required int64 id; required int32 day (DATE); required int64 at (TIMESTAMP(MICROS,true));
            required int96 old; required int64 price (DECIMAL(18,2)); required binary big (DECIMAL(30,2));
            required float ratio; required int64 count (INTEGER(64,false)); required int32 time (TIME(MILLIS,false));
            """,
            record ->
                record
                    .append("id", 9_007_199_254_740_993L)
                    .append("day", 20_119)
                    .append("at", 1_738_324_800_000_600L)
                    .append("old", new NanoTime(2_440_589, 1_000_000_000))
                    .append("price", 1250L)
                    .append(
                        "big",
                        Binary.fromConstantByteArray(
                            new BigInteger("12345678901234567890123").toByteArray()))
                    .append("ratio", 0.1f)
                    .append("count", -1L)
                    .append("time", 3_600_000));

    assertThat(Reading.of(file).cells())
        .endsWith(
            "A1 NUMBER 9007199254740993",
            "B1 DATE 2025-01-31",
            "C1 DATETIME 2025-01-31T12:00:00.001",
            "D1 DATETIME 1970-01-02T00:00:01",
            "E1 NUMBER 12.5",
            "F1 NUMBER 123456789012345678901.23",
            "G1 NUMBER 0.1",
            "H1 NUMBER 18446744073709551615",
            "I1 TIME 01:00:00");
  }

  @Test
  void structsAreFlattenedAndCollectionsAreJson() throws IOException {
    byte[] file =
        write(
            """
            optional group to { optional binary city (STRING); optional int32 zip; }
            optional group tags (LIST) { repeated group list { optional group element { required binary a (STRING); } } }
            optional group rates (MAP) { repeated group key_value { required int32 key; optional double value; } }
            repeated int32 bare;
            """,
            record -> {
              record.addGroup("to").append("city", "Köln");
              Group tags = record.addGroup("tags");
              tags.addGroup(0).addGroup(0).append("a", "x\"y");
              tags.addGroup(0);
              tags.addGroup(0).addGroup(0).append("a", "");
              record.addGroup("rates").addGroup(0).append("key", 1).append("value", 0.5);
              record.append("bare", 1).append("bare", 2);
            });

    assertThat(Reading.of(file).lines())
        .containsExactly(
            "0: to_city|to_zip|tags|rates|bare",
            "1: Köln||[{\"a\":\"x\\\"y\"},null,{\"a\":\"\"}]|{\"1\":0.5}|[1,2]");
  }

  @Test
  void fileThatIsCutShortFails() throws IOException {
    byte[] file = write("required int32 a;", record -> record.append("a", 1));

    assertThat(Reading.refusal(Arrays.copyOf(file, file.length - 5))).contains("cut short");
  }

  @Test
  void hugeCountAnywhereInTheFileGivesRowsOrARefusal() throws IOException {
    byte[] file = write("optional binary a (STRING);", record -> record.append("a", "x"));
    byte[] huge = {-2, -1, -1, -1, 7};
    for (int at = 5; at < 40; at++) {
      byte[] damaged = file.clone();
      System.arraycopy(huge, 0, damaged, at, huge.length);
      try {
        assertThat(Reading.of(damaged).lines()).containsExactly("0: a", "1: x");
      } catch (UnreadableFileException refusal) {
        assertThat(refusal).hasMessageContaining("damaged");
      }
    }
  }

  private byte[] write(String fields, Consumer<Group> filling) throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    Path file = folder.resolve("upload");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      Group record = new SimpleGroup(schema);
      filling.accept(record);
      writer.write(record);
    }
    return Files.readAllBytes(file);
  }
}
