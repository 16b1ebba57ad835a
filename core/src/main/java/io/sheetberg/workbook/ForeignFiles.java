package io.sheetberg.workbook;

import com.google.common.collect.Iterables;
import java.util.List;

/** Tells a sender what they sent, when it is nothing that holds readable cells. */
public final class ForeignFiles {
  private static final String WANTED =
      "Send the data as an Excel workbook or a CSV file, one to a file.";

  /** Random bytes have over five times this share of control characters, and text has none. */
  private static final double CONTROL_SHARE = 0.02;

  private record Signature(String start, String description) {}

  private static final List<Signature> DOCUMENTS_AND_IMAGES =
      List.of(
          new Signature("%PDF-", "a PDF document"),
          new Signature("\u0089PNG", "a PNG image"),
          new Signature("\u00ff\u00d8\u00ff", "a JPEG image"),
          new Signature("GIF87a", "a GIF image"),
          new Signature("GIF89a", "a GIF image"),
          new Signature("II*\u0000", "a TIFF image"),
          new Signature("MM\u0000*", "a TIFF image"),
          new Signature("{\\rtf", "a rich text document"));
  private static final List<Signature> OTHERS =
      List.of(
          new Signature("Rar!\u001a", "a RAR archive"),
          new Signature("7z\u00bc\u00af", "a 7-Zip archive"),
          new Signature("\u001f\u008b", "packed with gzip twice"),
          new Signature("SQLite format 3", "an SQLite database"),
          new Signature("PARE\u0015", "an encrypted Parquet file"),
          new Signature("MIME-Version:", "an e-mail or a single-file web page"),
          new Signature("ID;PWXL", "a SYLK file"));

  private ForeignFiles() {}

  /** {@code description} continues "The file is …". */
  public static UnreadableFileException refusal(String description) {
    return new UnreadableFileException(
        "The file is " + description + ", which cannot be read as a spreadsheet. " + WANTED);
  }

  /** Whether a file's first bytes, given one to a character, are those of a page or a picture. */
  public static boolean isDocumentOrImage(String head) {
    return DOCUMENTS_AND_IMAGES.stream().anyMatch(signature -> head.startsWith(signature.start()));
  }

  /** Returns only if the first bytes, given one to a character, can be those of a text file. */
  public static void refuse(String head, ReadOptions options) {
    for (Signature signature : Iterables.concat(DOCUMENTS_AND_IMAGES, OTHERS)) {
      if (head.startsWith(signature.start())) {
        throw refusal(signature.description());
      }
    }
    boolean wide = head.startsWith("\u00ff\u00fe") || head.startsWith("\u00fe\u00ff");
    if (!wide && !namesWideEncoding(options) && isBinary(head)) {
      throw new UnreadableFileException(
          "The file is neither a spreadsheet nor text in a known encoding. "
              + WANTED
              + " If it is text, set `encoding` in the configuration, such as UTF-16LE.");
    }
  }

  /** Whether the contract's encoding spells plain letters with bytes that look like controls. */
  private static boolean namesWideEncoding(ReadOptions options) {
    return options.encoding() != null
        && !new String(new byte[] {'a', 'b'}, options.encoding()).equals("ab");
  }

  private static boolean isBinary(String head) {
    // Hive separates fields with U+0001.
    long controls =
        head.chars().filter(c -> (c < '\t' && c != 1) || (c > '\r' && c < '\u001a')).count();
    return controls > CONTROL_SHARE * head.length();
  }
}
