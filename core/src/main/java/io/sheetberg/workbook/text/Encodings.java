package io.sheetberg.workbook.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import io.sheetberg.workbook.AmbiguousFileException;
import io.sheetberg.workbook.ReadOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells the encoding of a text file. Unicode is proved by a byte order mark, or by bytes that are
 * all valid UTF-8. Statistical detectors are not used: on a small file they take valid UTF-8 for a
 * code page, and name a wrong code page where they should doubt.
 */
final class Encodings {
  private static final int HEAD_BYTES = 64 << 10;
  private static final Pattern DECLARATION =
      Pattern.compile(
          "(?i)<(?:\\?xml|meta)\\s[^<>]*?(?:encoding|charset)\\s*=\\s*[\"']?(\\w[\\w.:-]*)");

  private static final Charset JAPANESE = Charset.forName("windows-31j");
  private static final int FEWEST_JAPANESE_BYTES = 16;

  /** A word in Shift JIS's kana and common kanji. Other code pages seldom use these first bytes. */
  private static final Pattern JAPANESE_WORD =
      Pattern.compile("(?:[\\x81-\\x98][\\x40-\\xfc]){2,}+");

  private Encodings() {}

  static Charset of(Path file, ReadOptions options) throws IOException {
    Charset configured = options.encoding();
    String start;
    try (InputStream in = Files.newInputStream(file)) {
      start = HexFormat.of().formatHex(in.readNBytes(4));
    }
    // Text in these may well be valid UTF-8 too.
    if (configured != null && configured.name().matches("(?i).*(?:UTF-32|ISO-2022).*")) {
      return configured;
    }
    if (start.equals("fffe0000")) {
      return Charset.forName("UTF-32LE");
    }
    if (start.startsWith("fffe") || start.startsWith("feff")) {
      return start.startsWith("fffe") ? UTF_16LE : UTF_16BE;
    }
    boolean isWide = configured != null && configured.name().contains("UTF-16");
    if (start.startsWith("efbbbf") || (!isWide && isUtf8(file))) {
      return UTF_8;
    }
    Charset chosen = options.encodingOver(declared(file));
    return chosen != null ? chosen : isJapanese(file) ? JAPANESE : western(file);
  }

  /** Whether the start of a file is valid Shift JIS, and most of what is not ASCII is Japanese. */
  private static boolean isJapanese(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] head = in.readNBytes(HEAD_BYTES);
      String bytes = new String(head, ISO_8859_1);
      CharMatcher high = CharMatcher.ascii().negate();
      int others = high.countIn(JAPANESE_WORD.matcher(bytes).replaceAll(""));
      String text = new String(head, JAPANESE);
      // The last character may have been cut in two.
      return high.countIn(bytes) >= Math.max(FEWEST_JAPANESE_BYTES, 2 * others)
          && text.lastIndexOf('\uFFFD', text.length() - 2) < 0;
    }
  }

  /** The code page that the file's markup names, if it says more than most exports do. */
  private static @Nullable Charset declared(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      Matcher named =
          DECLARATION.matcher(new String(in.readNBytes(HEAD_BYTES), WesternText.CHARSET));
      Charset declared =
          named.find() && Charset.isSupported(named.group(1))
              ? Charset.forName(named.group(1))
              : UTF_8;
      // Exports claim these whatever they hold, and browsers read them as Windows-1252 too.
      return declared.name().matches("UTF-.*|ISO-8859-1|US-ASCII") ? null : declared;
    }
  }

  private static Charset western(Path file) throws IOException {
    Optional<String> odd = WesternText.doubt(file);
    if (odd.isPresent()) {
      throw new AmbiguousFileException(
          "The text is not UTF-8, and in Windows-1252 it has words such as \""
              + odd.get()
              + "\". Save the file as UTF-8, or set `encoding` in the configuration, such as"
              + " windows-1250 (Central European), windows-1251 (Cyrillic), windows-1254 (Turkish),"
              + " Shift_JIS, GBK or, if those words are right, windows-1252.");
    }
    return WesternText.CHARSET;
  }

  private static boolean isUtf8(Path file) throws IOException {
    try (Reader text = new InputStreamReader(Files.newInputStream(file), UTF_8.newDecoder())) {
      text.transferTo(Writer.nullWriter());
      return true;
    } catch (CharacterCodingException notUtf8) {
      return false;
    }
  }
}
