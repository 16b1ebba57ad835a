package io.sheetberg.workbook.markup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Closer;
import io.sheetberg.workbook.ForeignFiles;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.zip.XmlPart;
import io.sheetberg.workbook.zip.ZipPackage;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;

/** An OpenDocument spreadsheet, zipped or flat. What it opens is left to the caller's closer. */
public final class OdsWorkbook implements Element {
  private static final String CONTENT = "content.xml";
  private static final String STYLES = "styles.xml";
  private static final String MANIFEST = "META-INF/manifest.xml";

  private final OdsStyles styles = new OdsStyles();
  private final SpooledSheets sheets;
  private boolean isSpreadsheet;
  private boolean uses1904;
  private long repeatedCells;

  private OdsWorkbook(Closer resources) {
    sheets = new SpooledSheets(resources);
  }

  public static boolean recognises(ZipPackage zip) {
    return zip.has(CONTENT) || zip.has("mimetype");
  }

  public static Workbook open(ZipPackage zip, Closer resources) throws IOException {
    OdsWorkbook document = new OdsWorkbook(resources);
    try {
      if (zip.has(STYLES)) {
        document.parse(zip, STYLES);
      }
      document.parse(zip, CONTENT);
    } catch (IOException | UnreadableFileException e) {
      refuseEncrypted(zip);
      throw e;
    }
    return document.workbook(zip.repairs());
  }

  static Workbook openFlat(Reader text, Closer resources) throws IOException {
    OdsWorkbook document = new OdsWorkbook(resources);
    Repairs repairs = new Repairs();
    Tag.parse(text, root -> document, repairs);
    return document.workbook(repairs);
  }

  private void parse(ZipPackage zip, String part) throws IOException {
    Tag.parse(
        new InputStreamReader(zip.read(part), UTF_8.newDecoder()), root -> this, zip.repairs());
  }

  private static void refuseEncrypted(ZipPackage zip) {
    if (!zip.has(MANIFEST)) {
      return;
    }
    try (XmlPart manifest = zip.xml(MANIFEST)) {
      while (manifest.nextWithin(0)) {
        if (manifest.name().equals("encryption-data")) {
          throw new UnreadableFileException(
              "The ods file is protected by a password, which cannot be read in that format. Send"
                  + " it without one, or as a protected xlsx.");
        }
      }
    }
  }

  private Workbook workbook(Repairs repairs) {
    if (!isSpreadsheet) {
      throw ForeignFiles.refusal("an OpenDocument text, presentation or drawing");
    }
    return sheets.workbook(uses1904, repairs);
  }

  @Override
  public Element child(Tag tag) {
    return switch (tag.name()) {
      case "styles", "automatic-styles" -> styles;
      case "body", "calculation-settings" -> this;
      case "spreadsheet" -> {
        isSpreadsheet = true;
        yield this;
      }
      case "null-date" -> {
        uses1904 = tag.attribute("date-value").startsWith("1904");
        yield SKIP;
      }
      case "table" -> table(tag);
      default -> SKIP;
    };
  }

  private Element table(Tag tag) {
    String name = tag.attribute("name");
    boolean hidden = styles.hidesTable(tag.attribute("style-name"));
    return Element.of(
        new OdsTable(styles, sheets, this::countRepeats), () -> sheets.endSheet(name, hidden));
  }

  private void countRepeats(long cells) {
    repeatedCells += cells;
    Limits.REPEATED_CELLS.check(repeatedCells);
  }
}
