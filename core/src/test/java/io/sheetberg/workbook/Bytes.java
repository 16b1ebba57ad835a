package io.sheetberg.workbook;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Builds the little-endian records and the containers that no library here writes. */
final class Bytes {
  interface Writing {
    void to(OutputStream out) throws IOException;
  }

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  static Bytes data() {
    return new Bytes();
  }

  static byte[] written(Writing writing) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      writing.to(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static byte[] gzip(byte[] content) {
    return written(
        out -> {
          try (OutputStream packed = new GZIPOutputStream(out)) {
            packed.write(content);
          }
        });
  }

  /** Each part is text or bytes. */
  static byte[] zip(Map<String, ?> parts) {
    return written(
        out -> {
          try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (Map.Entry<String, ?> part : new TreeMap<>(parts).entrySet()) {
              zip.putNextEntry(new ZipEntry(part.getKey()));
              zip.write(
                  part.getValue() instanceof byte[] bytes
                      ? bytes
                      : part.getValue().toString().getBytes(UTF_8));
            }
          }
        });
  }

  Bytes bytes(int... values) {
    for (int value : values) {
      out.write(value);
    }
    return this;
  }

  Bytes shorts(int... values) {
    for (int value : values) {
      bytes(value, value >> 8);
    }
    return this;
  }

  Bytes ints(int... values) {
    for (int value : values) {
      shorts(value, value >> 16);
    }
    return this;
  }

  Bytes number(double value) {
    long bits = Double.doubleToLongBits(value);
    return ints((int) bits, (int) (bits >> 32));
  }

  Bytes raw(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  /** An xlsb text. */
  Bytes wide(String text) {
    return ints(text.length()).raw(text.getBytes(UTF_16LE));
  }

  Bytes xls(int id, Bytes content) {
    return shorts(id, content.out.size()).raw(content.array());
  }

  Bytes xlsb(int id, Bytes content) {
    return variable(id).variable(content.out.size()).raw(content.array());
  }

  byte[] array() {
    return out.toByteArray();
  }

  private Bytes variable(int value) {
    return value < 0x80 ? bytes(value) : bytes(value | 0x80).variable(value >> 7);
  }
}
