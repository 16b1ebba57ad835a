package io.sheetberg.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;

/** Texts in Parquet's plain encoding, each one's length and then its UTF-8, with their bounds. */
final class PlainTexts {
  private ByteBuffer bytes = buffer(64);
  private byte[] least = {};
  private byte[] most = {};

  void add(String text) {
    add(text.getBytes(UTF_8));
  }

  void add(byte[] utf8) {
    if (size() == 0 || Arrays.compareUnsigned(utf8, least) < 0) {
      least = utf8;
    }
    if (size() == 0 || Arrays.compareUnsigned(utf8, most) > 0) {
      most = utf8;
    }
    if (bytes.remaining() < Integer.BYTES + utf8.length) {
      bytes = buffer(2 * bytes.capacity() + utf8.length).put(bytes.flip());
    }
    bytes.putInt(utf8.length).put(utf8);
  }

  /** The length of the text at a place, which is the {@link #size} before it was added. */
  int length(int place) {
    return bytes.getInt(place);
  }

  boolean has(int place, byte[] utf8) {
    int start = place + Integer.BYTES;
    return Arrays.equals(bytes.array(), start, start + length(place), utf8, 0, utf8.length);
  }

  byte[] at(int place) {
    int start = place + Integer.BYTES;
    return Arrays.copyOfRange(bytes.array(), start, start + length(place));
  }

  /** In bytes. */
  int size() {
    return bytes.position();
  }

  BytesInput bytes() {
    return BytesInput.from(bytes.array(), bytes.arrayOffset(), size());
  }

  void bound(Statistics<?> statistics) {
    if (size() > 0) {
      statistics.updateStats(Binary.fromConstantByteArray(least));
      statistics.updateStats(Binary.fromConstantByteArray(most));
    }
  }

  private static ByteBuffer buffer(int capacity) {
    return ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN);
  }
}
