package io.sheetberg.workbook.binary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteSource;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.TextRuns;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the records of an xls stream.
 *
 * <p>POI's record classes refuse 6 of 183 public xls files, among them Excel 95 workbooks (POI's
 * own {@code testEXCEL_5.xls}) and tables published by INSEE and NCES. Its {@code
 * RecordInputStream} alone frames them all, but takes four times this cursor's CPU time: 47 ms
 * against 11 for 21 MB.
 */
final class BiffRecords implements Closeable {
  static final int END = 0x0A;
  static final int CONTINUE = 0x3C;
  static final int HEADER_BYTES = 4;

  private static final int WIDE = 1;
  private static final int PHONETIC = 4;
  private static final int RICH = 8;
  private static final int RUN_BYTES = 4;
  private static final ByteBuffer NO_RUNS = ByteBuffer.allocate(0);

  /** The current record's content. Reading past its end throws. */
  final ByteBuffer data = ByteBuffer.allocate(Character.MAX_VALUE).order(ByteOrder.LITTLE_ENDIAN);

  private final BufferedBytes bytes;
  private int nextId;
  private long bytesRead;
  private ByteBuffer runs = NO_RUNS;

  BiffRecords(ByteSource stream, long offset) throws IOException {
    bytes = new BufferedBytes(stream.slice(offset, Long.MAX_VALUE).openStream());
    nextId = readShort();
  }

  /** Whether a record is the first of a workbook, sheet or chart, in any version. */
  static boolean isStart(int id) {
    return id == 0x809 || id == 0x409 || id == 0x209 || id == 0x009;
  }

  /** Moves to the next record and gives its id. Every part ends with a record that says so. */
  int next() {
    int id = nextId;
    int length = readShort();
    if (length < 0 || bytes.read(data.array(), 0, length) < length) {
      throw FaultClassifier.damaged("the workbook is cut short");
    }
    data.clear().limit(length);
    bytesRead += HEADER_BYTES + length;
    nextId = readShort();
    return id;
  }

  long bytesRead() {
    return bytesRead;
  }

  /** The id of the next record, or -1. */
  int peek() {
    return nextId;
  }

  int nextByte() {
    return data.get() & 0xFF;
  }

  int nextShort() {
    return data.getChar();
  }

  /** Whether any content is left, here or in a record that continues this one. */
  boolean hasMore() {
    while (!data.hasRemaining() && peek() == CONTINUE) {
      next();
    }
    return data.hasRemaining();
  }

  /** Text in a code page, as stored before Excel 97. Some writers count more than they store. */
  String codedText(int length, Charset charset) {
    ByteBuffer text = ByteBuffer.allocate(length);
    while (text.hasRemaining() && hasMore()) {
      int count = Math.min(text.remaining(), data.remaining());
      text.put(data.array(), data.position(), count);
      data.position(data.position() + count);
    }
    return new String(text.array(), 0, text.position(), charset);
  }

  /** Excel 97's text: flags, then characters whose width may change with each continuation. */
  String unicodeText(int length) {
    int flags = length == 0 && !data.hasRemaining() ? 0 : nextByte();
    int runBytes = (flags & RICH) == 0 ? 0 : RUN_BYTES * nextShort();
    long trailing = (flags & PHONETIC) == 0 ? 0 : Integer.toUnsignedLong(data.getInt());
    String text = characters(length, flags);
    if (text.length() < length) {
      StringBuilder whole = new StringBuilder(text);
      while (whole.length() < length) {
        if (next() != CONTINUE) {
          throw FaultClassifier.damaged("a text is cut short");
        }
        if (data.hasRemaining()) {
          whole.append(characters(length - whole.length(), nextByte()));
        }
      }
      text = whole.toString();
    }
    runs = runBytes == 0 ? NO_RUNS : ByteBuffer.allocate(runBytes).order(ByteOrder.LITTLE_ENDIAN);
    while (runs.hasRemaining() && hasMore()) {
      runs.put(data.get());
    }
    while (trailing > 0 && hasMore()) {
      int count = (int) Math.min(trailing, data.remaining());
      data.position(data.position() + count);
      trailing -= count;
    }
    return text;
  }

  /** The runs of the text that {@link #unicodeText} has just read. */
  @Nullable TextRuns runs(StyleTable styles) {
    return runs.capacity() == 0 ? null : styles.runs(runs.flip(), runs.limit() / RUN_BYTES);
  }

  /** As much of a text as this record holds. */
  String unicodeTextHere(int length) {
    return data.hasRemaining() ? characters(length, nextByte()) : "";
  }

  /** Not through a decoder, which would spoil a surrogate pair that two records share. */
  private String characters(int wanted, int flags) {
    if ((flags & WIDE) != 0) {
      char[] wide = new char[Math.min(wanted, data.remaining() / Character.BYTES)];
      for (int index = 0; index < wide.length; index++) {
        wide[index] = data.getChar();
      }
      return new String(wide);
    }
    int start = data.position();
    int count = Math.min(wanted, data.remaining());
    data.position(start + count);
    return new String(data.array(), start, count, ISO_8859_1);
  }

  /** Gives -1 at the end of the stream. */
  private int readShort() {
    int low = bytes.read();
    return Math.max(-1, bytes.read() << 8 | low);
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
