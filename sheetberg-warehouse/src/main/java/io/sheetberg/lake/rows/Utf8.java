package io.sheetberg.lake.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;

/** Text for the Parquet writer, which Flink's own {@code StringData} would copy for every row. */
public record Utf8(String text) implements StringData {
  public static @Nullable Utf8 of(@Nullable String text) {
    return text == null ? null : new Utf8(text);
  }

  @Override
  public byte[] toBytes() {
    return text.getBytes(UTF_8);
  }

  @Override
  public int compareTo(StringData other) {
    return Arrays.compareUnsigned(toBytes(), other.toBytes());
  }

  @Override
  public String toString() {
    return text;
  }
}
