package io.sheetberg.workbook.text;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PushbackReader;
import java.io.Reader;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** A file as characters. Bytes that do not fit its encoding fail the reading. */
public final class TextFile {
  private static final int HEAD_CHARACTERS = 64 << 10;
  private static final int BUFFER_BYTES = 128 << 10;
  private static final char BYTE_ORDER_MARK = '\ufeff';
  private static final String WESTERN = "windows-1252";

  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?i)<(?:\\?xml|meta)\\s[^<>]*?(?:encoding|charset)\\s*=\\s*[\"']?(\\w[\\w.:-]*)");

  private final Path file;
  private final boolean isCertain;
  private final Charset charset;
  private final String head;

  private TextFile(Path file, Charset charset, boolean isCertain) throws IOException {
    this.file = file;
    this.isCertain = isCertain;
    this.charset = charset;
    CharBuffer start = CharBuffer.allocate(HEAD_CHARACTERS);
    try (Reader reader = reader()) {
      while (start.hasRemaining() && reader.read(start) >= 0) {
        // A reader may give fewer characters than there is room for.
      }
    }
    head = start.flip().toString();
  }

  /** Reads the file in the given encoding or, without one, as Unicode or Windows-1252. */
  public static TextFile open(Path file, @Nullable Charset encoding) throws IOException {
    Charset charset = encoding != null ? encoding : detect(file);
    return new TextFile(file, charset, encoding != null || !charset.name().equals(WESTERN));
  }

  /** The file in the code page that its markup names, if it is not known to be in another. */
  public TextFile inDeclaredEncoding() throws IOException {
    Matcher declaration = DECLARATION.matcher(head);
    if (isCertain || !declaration.find() || !Charset.isSupported(declaration.group(1))) {
      return this;
    }
    Charset declared = Charset.forName(declaration.group(1));
    // Exports claim these whatever they hold, and browsers read them as Windows-1252 too.
    boolean claimed = declared.name().matches("UTF-.*|ISO-8859-1|US-ASCII");
    return claimed ? this : new TextFile(file, declared, true);
  }

  /** The detector is sure of Unicode, but among code pages it takes a few £ signs for Chinese. */
  private static Charset detect(Path file) throws IOException {
    String name = UniversalDetector.detectCharset(file);
    return Charset.forName(name != null && name.startsWith("UTF-") ? name : WESTERN);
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
