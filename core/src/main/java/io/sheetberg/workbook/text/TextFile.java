package io.sheetberg.workbook.text;

import io.sheetberg.workbook.AmbiguousFileException;
import io.sheetberg.workbook.ReadOptions;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file as characters. Bytes that do not fit its encoding fail the reading. */
public final class TextFile {
  static final char BYTE_ORDER_MARK = '\ufeff';

  private static final int HEAD_CHARACTERS = 64 << 10;
  private static final int BUFFER_BYTES = 128 << 10;

  private final Path file;
  private final Charset charset;
  private final String head;

  private TextFile(Path file, Charset charset) throws IOException {
    this.file = file;
    this.charset = charset;
    CharBuffer start = CharBuffer.allocate(HEAD_CHARACTERS);
    try (Reader reader = reader()) {
      while (start.hasRemaining() && reader.read(start) >= 0) {
        // A reader may give fewer characters than there is room for.
      }
    }
    head = start.flip().toString();
  }

  /**
   * Reads the file as Unicode if it proves to be. Otherwise it is in the given encoding, the code
   * page that its markup names, or Windows-1252.
   *
   * @throws AmbiguousFileException if it is none of those
   */
  public static TextFile open(Path file, ReadOptions options) throws IOException {
    return new TextFile(file, Encodings.of(file, options));
  }

  /** The first characters: enough to tell the format by. */
  public String head() {
    return head;
  }

  /** Whether the head is all of the file. */
  public boolean isShort() {
    return head.length() < HEAD_CHARACTERS;
  }

  /** The text, without a byte order mark. */
  public Reader reader() throws IOException {
    PushbackReader reader =
        new PushbackReader(
            new InputStreamReader(
                new BufferedInputStream(Files.newInputStream(file), BUFFER_BYTES),
                charset.newDecoder()));
    try {
      int first = reader.read();
      if (first >= 0 && first != BYTE_ORDER_MARK) {
        reader.unread(first);
      }
      return reader;
    } catch (IOException e) {
      reader.close();
      throw e;
    }
  }
}
