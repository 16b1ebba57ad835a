package io.sheetberg.workbook.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.Closer;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.ForeignFiles;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.binary.XlsWorkbook;
import io.sheetberg.workbook.binary.XlsbWorkbook;
import io.sheetberg.workbook.markup.MarkupWorkbook;
import io.sheetberg.workbook.markup.OdsWorkbook;
import io.sheetberg.workbook.records.JsonWorkbook;
import io.sheetberg.workbook.records.ParquetWorkbook;
import io.sheetberg.workbook.text.CsvWorkbook;
import io.sheetberg.workbook.text.TextFile;
import io.sheetberg.workbook.xlsx.XlsxWorkbook;
import io.sheetberg.workbook.zip.EncryptedPackage;
import io.sheetberg.workbook.zip.Relationship;
import io.sheetberg.workbook.zip.ZipPackage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Opens a file of any format. Its content decides which, never its name. */
public final class Workbooks {
  private static final int HEAD_BYTES = 4096;
  private static final int BUFFER_BYTES = 64 << 10;
  private static final long LARGE_UNPACKED_BYTES = 256 << 20;
  private static final String GZIP = "\u001f\u008b";
  private static final String ZIP = "PK\u0003\u0004";
  private static final String EMPTY_ZIP = "PK\u0005\u0006";
  private static final String COMPOUND = "\u00d0\u00cf\u0011\u00e0";

  /** The id and length of the record that starts an xls stream. */
  private static final Pattern BARE_XLS =
      Pattern.compile("\\x09[\\x00\\x02\\x04\\x08][\\x04-\\x14]\\x00");

  private static final Pattern JSON_AFTER_COMMENT =
      Pattern.compile("(?:\\s*+(?:```.*+|//.*+|/\\*[^*]*+\\*/)){1,20}+[\\s\\[]*+\\{\\s*+\"");

  private static final String PARQUET = "PAR1\u0015";

  private static final String XLSB_PART = "xl/workbook.bin";

  private Workbooks() {}

  /**
   * The file must stay in place until the workbook is closed.
   *
   * @throws UnreadableFileException if the file is at fault
   * @throws java.io.UncheckedIOException if the machine is
   */
  public static Workbook open(Path file, ReadOptions options) {
    Closer resources = Closer.create();
    try {
      Workbook workbook = openOrRelease(file, options, resources);
      resources.register(workbook::close);
      return new FileWorkbook(workbook.sheets(), workbook.uses1904(), workbook::repairs, resources);
    } catch (IOException | RuntimeException e) {
      throw FaultClassifier.blame(e);
    }
  }

  private static Workbook openOrRelease(Path file, ReadOptions options, Closer resources)
      throws IOException {
    try {
      Limits.FILE_BYTES.check(Files.size(file));
      return openPlain(
          head(file).startsWith(GZIP) ? unpack(file, resources) : file, options, resources);
    } catch (IOException | RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  private static Workbook openPlain(Path file, ReadOptions options, Closer resources)
      throws IOException {
    String head = head(file);
    if (head.startsWith(ZIP) || head.startsWith(EMPTY_ZIP)) {
      return openZip(ZipPackage.open(file), resources);
    }
    if (head.startsWith(COMPOUND)) {
      Optional<Workbook> xls = XlsWorkbook.openCompound(file, options, resources);
      return xls.isPresent() ? xls.get() : openZip(EncryptedPackage.open(file, options), resources);
    }
    if (BARE_XLS.matcher(head).lookingAt()) {
      return XlsWorkbook.openBare(file, options, resources);
    }
    if (head.startsWith(PARQUET)) {
      return ParquetWorkbook.open(file);
    }
    ForeignFiles.refuse(head, options);
    return openText(TextFile.open(file, options), resources);
  }

  private static Workbook openZip(ZipPackage zip, Closer resources) throws IOException {
    resources.register(zip::close);
    if (OdsWorkbook.recognises(zip)) {
      return OdsWorkbook.open(zip, resources);
    }
    String main = Relationship.firstPart(zip.relationships(""), "officeDocument").orElse("");
    if (main.endsWith(".bin") || (main.isEmpty() && zip.has(XLSB_PART))) {
      return XlsbWorkbook.open(zip, main.isEmpty() ? XLSB_PART : main, resources);
    }
    refuseForeignZip(zip, main);
    return XlsxWorkbook.open(zip);
  }

  private static Workbook openText(TextFile text, Closer resources) throws IOException {
    if (text.head().isBlank() && text.isShort()) {
      throw new UnreadableFileException("The file is empty. Send it again with its data.");
    }
    if (JSON_AFTER_COMMENT.matcher(text.head()).lookingAt()) {
      throw new UnreadableFileException(
          "The file is JSON with a comment or a code fence (```) around it. Remove those lines.");
    }
    if (MarkupWorkbook.recognises(text)) {
      return MarkupWorkbook.open(text, resources);
    }
    return JsonWorkbook.recognises(text) ? JsonWorkbook.open(text) : CsvWorkbook.open(text);
  }

  /** The first bytes, one character each. */
  private static String head(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
    }
  }

  /** Unpacks once, since most formats are read more than once or out of order. */
  private static Path unpack(Path file, Closer resources) throws IOException {
    TemporaryFile unpacked = TemporaryFile.create();
    resources.register(unpacked::close);
    long packedBytes = Files.size(file);
    try (InputStream packed = Files.newInputStream(file);
        InputStream in = new GZIPInputStream(packed, BUFFER_BYTES);
        OutputStream out = Files.newOutputStream(unpacked.path())) {
      byte[] buffer = new byte[BUFFER_BYTES];
      long total = 0;
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        total += count;
        Limits.INFLATED_BYTES.check(total);
        Limits.INFLATION.check(total > LARGE_UNPACKED_BYTES ? total / packedBytes : 0);
        out.write(buffer, 0, count);
      }
    }
    return unpacked.path();
  }

  /** Returns only if a package, whose main part may be unknown and empty, can be an xlsx. */
  private static void refuseForeignZip(ZipPackage zip, String mainPart) {
    if (mainPart.startsWith("word/")) {
      throw ForeignFiles.refusal("a Word document");
    }
    if (mainPart.startsWith("ppt/")) {
      throw ForeignFiles.refusal("a PowerPoint presentation");
    }
    if (zip.has("Index/Document.iwa")) {
      throw ForeignFiles.refusal("an Apple Numbers, Pages or Keynote document");
    }
    if (mainPart.isEmpty() && !zip.has("xl/workbook.xml") && !zip.isRecovered()) {
      throw ForeignFiles.refusal("a zip archive");
    }
  }
}
