package io.sheetberg.workbook.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.zip.ZipPackage;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * A moving window on a part, in UTF-8, that always ends at a {@code <}. No tag or text can hold
 * that character, so whatever starts before {@link #limit} is whole, and loops need no other check.
 */
class XmlWindow implements AutoCloseable {
  private static final int WINDOW_BYTES = 64 << 10;
  private static final int HEAD_BYTES = 128;
  private static final Pattern DECLARED_ENCODING =
      Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']((?!(?i)utf)[A-Za-z][\\w.-]*)");

  final String part;
  byte[] buffer;
  int position;
  int limit;

  private final InputStream in;
  private int filled;

  XmlWindow(InputStream bytes, String part) {
    this.part = part;
    this.buffer = new byte[WINDOW_BYTES];
    this.buffer[0] = '<';
    try {
      this.in = inUtf8(bytes, part);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Moves on, once {@link #position} has reached {@link #limit}. */
  final void refill() {
    filled -= limit;
    System.arraycopy(buffer, limit, buffer, 0, filled);
    position = 0;
    limit = 0;
    while (limit == 0) {
      int searched = Math.max(1, filled);
      if (!readMore()) {
        buffer[filled] = '<';
        limit = filled;
        return;
      }
      for (int at = filled - 1; at >= searched && limit == 0; at--) {
        limit = buffer[at] == '<' ? at : 0;
      }
    }
  }

  /** Reads what follows the root element, because only the last byte proves the checksum. */
  final void finish() {
    try {
      in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  final UnreadableFileException malformed() {
    return ZipPackage.damaged(part, "is cut short or is not well-formed XML");
  }

  @Override
  public final void close() {
    try {
      in.close();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private boolean readMore() {
    if (filled == buffer.length - Long.BYTES) {
      Limits.XML_ITEM_BYTES.check(buffer.length + 1);
      buffer = Arrays.copyOf(buffer, buffer.length * 2);
    }
    try {
      int count = in.read(buffer, filled, buffer.length - Long.BYTES - filled);
      if (count < 0 && filled == 0) {
        throw malformed();
      }
      filled += Math.max(0, count);
      return count >= 0;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private RuntimeException failure(IOException fault) {
    return fault instanceof CharacterCodingException
        ? malformed()
        : new UncheckedIOException(fault);
  }

  private static InputStream inUtf8(InputStream bytes, String part) throws IOException {
    PushbackInputStream in = new PushbackInputStream(bytes, HEAD_BYTES);
    byte[] head = in.readNBytes(HEAD_BYTES);
    in.unread(head);
    Charset encoding = encoding(new String(head, ISO_8859_1), part);
    return encoding.equals(UTF_8)
        ? in
        : ReaderInputStream.builder()
            .setReader(new InputStreamReader(in, encoding.newDecoder()))
            .setCharset(UTF_8)
            .get();
  }

  /** The rules of the XML standard's appendix F. */
  private static Charset encoding(String head, String part) {
    if (head.startsWith("\u00ff\u00fe") || head.startsWith("<\0")) {
      return UTF_16LE;
    }
    if (head.startsWith("\u00fe\u00ff") || head.startsWith("\0<")) {
      return UTF_16BE;
    }
    Matcher declared = DECLARED_ENCODING.matcher(head);
    if (!declared.lookingAt()) {
      return UTF_8;
    }
    if (!Charset.isSupported(declared.group(1))) {
      throw ZipPackage.damaged(part, "is in an unknown encoding");
    }
    return Charset.forName(declared.group(1));
  }
}
