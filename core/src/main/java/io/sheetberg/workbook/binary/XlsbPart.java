package io.sheetberg.workbook.binary;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.TextRuns;
import io.sheetberg.workbook.zip.ZipPackage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.ObjIntConsumer;
import org.apache.poi.xssf.binary.XSSFBParser;
import org.jspecify.annotations.Nullable;

/** Hands over the records of an xlsb part. POI's own handlers give only formatted text. */
final class XlsbPart extends XSSFBParser {
  private final ObjIntConsumer<ByteBuffer> reader;

  private XlsbPart(InputStream in, ObjIntConsumer<ByteBuffer> reader) {
    super(in);
    this.reader = reader;
  }

  static void walk(ZipPackage zip, String part, ObjIntConsumer<ByteBuffer> reader)
      throws IOException {
    try (InputStream in = new BufferedBytes(zip.read(part))) {
      new XlsbPart(in, reader).parse();
    }
  }

  /** Reads a counted text; one that is absent is empty. */
  static String text(ByteBuffer data) {
    int length = data.getInt();
    if (length == -1) {
      return "";
    }
    if (length < 0 || length > data.remaining() / Character.BYTES) {
      throw FaultClassifier.damaged("a text is cut short");
    }
    int start = data.position();
    data.position(start + length * Character.BYTES);
    return new String(data.array(), data.arrayOffset() + start, length * Character.BYTES, UTF_16LE);
  }

  /** Reads a text that a byte of flags leads, and that its formatting may follow. */
  static String richText(ByteBuffer data) {
    return text(data.position(data.position() + 1));
  }

  /** The runs that follow the {@link #richText} just read, whose flags stand at {@code flagsAt}. */
  static @Nullable TextRuns runs(ByteBuffer data, int flagsAt, StyleTable styles) {
    boolean isRich = (data.get(flagsAt) & 1) != 0 && data.remaining() >= Integer.BYTES;
    return isRich ? styles.runs(data, data.getInt()) : null;
  }

  @Override
  public void handleRecord(int id, byte[] data) {
    reader.accept(ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN), id);
  }
}
