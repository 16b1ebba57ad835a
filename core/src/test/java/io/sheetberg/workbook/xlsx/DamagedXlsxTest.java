package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.xlsx.XlsxFile.SHEET;
import static io.sheetberg.workbook.xlsx.XlsxFile.STYLES;
import static io.sheetberg.workbook.xlsx.XlsxFile.WORKBOOK;
import static io.sheetberg.workbook.xlsx.XlsxFile.WORKBOOK_LINKS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.workbook.UnreadableFileException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedXlsxTest {
  private static final String ROWS =
      "<row><c s='1'><is><t>Due</t></is></c></row><row><c><v>7</v></c></row>";
  private static final List<String> CELLS = List.of("A1 TEXT Due", "A2 NUMBER 7");
  private static final String DIRECTORY_ENTRY = "PK\1\2";
  private static final String TRAILER = "PK\7\b";
  private static final int CHECKSUM_FIELD = 16;
  private static final int SIZE_FIELD = 24;

  @TempDir Path folder;

  @Test
  void aFileCutAnywhereGivesEveryCellOrIsRefused() {
    byte[] whole = XlsxFile.ofRows(ROWS).bytes();
    int endOfLastChecksum = new String(whole, ISO_8859_1).lastIndexOf(TRAILER) + 2 * Integer.BYTES;
    for (int length = 0; length < whole.length; length += 11) {
      byte[] cut = Arrays.copyOf(whole, length);
      if (length < endOfLastChecksum) {
        assertRefused(cut, "The file is damaged");
      } else {
        assertRepaired(cut, "The zip directory was lost");
      }
    }
  }

  @Test
  void recoversWhatAStreamingWriterLeftUnfinished() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (SXSSFWorkbook workbook = new SXSSFWorkbook()) {
      workbook.createSheet().createRow(0).createCell(0).setCellValue("Due");
      workbook.getSheetAt(0).createRow(1).createCell(0).setCellValue(7);
      workbook.write(bytes);
    }
    int directory = bytes.toString(ISO_8859_1).indexOf(DIRECTORY_ENTRY);
    assertRepaired(Arrays.copyOf(bytes.toByteArray(), directory), "The zip directory was lost");
  }

  @Test
  void recoversNoSheetThatFailsItsChecksum() {
    byte[] whole = XlsxFile.ofRows(ROWS).bytes();
    String text = new String(whole, ISO_8859_1);
    whole[text.lastIndexOf(TRAILER) + Integer.BYTES] ^= 1;
    assertRefused(
        Arrays.copyOf(whole, text.indexOf(DIRECTORY_ENTRY)), SHEET + " is missing or cut");
  }

  @Test
  void holdsASheetToWhatTheDirectoryDeclares() {
    assertRefused(withSheetField(CHECKSUM_FIELD, 1), SHEET + " fails its checksum");
    assertRefused(withSheetField(SIZE_FIELD, 10), SHEET + " is larger than the file declares");
    assertRefused(withSheetField(SIZE_FIELD, 1 << 30), "limit of 500 times its packed size");
  }

  @Test
  void refusesASheetWhoseXmlIsCutAnywhere() {
    String sheet = "<worksheet><sheetData>" + ROWS + "<!-- a --></sheetData></worksheet>";
    for (int length = 0; length < sheet.length(); length++) {
      XlsxFile file = XlsxFile.ofRows("").with(SHEET, sheet.substring(0, length));
      assertRefused(file.bytes(), SHEET + " is cut short");
    }
  }

  @Test
  void refusesTextThatIsNotInItsEncoding() {
    String sheet =
        "<worksheet><sheetData>" + ROWS.replace("Due", "Dû") + "</sheetData></worksheet>";
    XlsxFile file = XlsxFile.ofRows("").with(SHEET, sheet.getBytes(ISO_8859_1));
    assertRefused(file.bytes(), "not in its declared encoding");
  }

  @Test
  void doesWithoutPartsOnWhichNoValueDepends() {
    assertRepaired(XlsxFile.ofRows(ROWS).without("[Content_Types].xml").bytes(), "content types");
    assertRepaired(XlsxFile.ofRows(ROWS).without(WORKBOOK_LINKS).bytes(), "its one sheet");
    assertRepaired(XlsxFile.ofRows(ROWS).with("_rels/.rels", "?").bytes(), "_rels/.rels");
    assertRepaired(XlsxFile.ofRows(ROWS).with(STYLES, "<styleSheet><").bytes(), "The styles");
    assertRepaired(XlsxFile.ofRows(ROWS).without(STYLES).bytes(), "The styles");
  }

  @Test
  void refusesANumberWhoseStyleIsLost() {
    XlsxFile file = XlsxFile.ofRows("<row><c s='1'><v>45688</v></c></row>").with(STYLES, "<a");
    assertRefused(file.bytes(), "cell A1 of sheet \"Data\" may be a number or a date");
  }

  @Test
  void guessesNoSheetsPlace() {
    XlsxFile file =
        XlsxFile.ofRows(ROWS)
            .withWorkbook("<sheet name='A' r:id='id0'/><sheet name='B' r:id='x'/>");
    assertRefused(file.bytes(), "does not say where sheet \"B\" is");
    file.withWorkbook("<sheet name='A' r:id='id0'/><sheet name='B' r:id='id0'/>");
    assertRefused(file.bytes(), "stands for two sheets");
    assertRefused(XlsxFile.ofRows(ROWS).with(SHEET.replace("xl", "XL"), "<a/>").bytes(), "twice");
  }

  @Test
  void refusesADoctype() {
    String doctype = "<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>";
    assertRefused(XlsxFile.ofRows("").with(SHEET, doctype).bytes(), "has a DOCTYPE");
    assertRefused(XlsxFile.ofRows("").with(WORKBOOK, doctype).bytes(), "has a DOCTYPE");
  }

  @Test
  void refusesAReservedPrefixAsAnyMalformedXml() {
    XlsxFile file = XlsxFile.ofRows("").withWorkbook("<xmlns:sheet/>");
    assertRefused(file.bytes(), WORKBOOK + " is not well-formed XML");
  }

  @Test
  void refusesOtherZipFiles() {
    assertRefused(XlsxFile.ofRows("").without(WORKBOOK).bytes(), "holds no Excel workbook");
    assertRefused(XlsxFile.ofRows("").with(WORKBOOK, "<document/>").bytes(), "no Excel workbook");
  }

  /** The sheet is the last entry of the directory. */
  private static byte[] withSheetField(int field, int value) {
    byte[] bytes = XlsxFile.ofRows(ROWS).bytes();
    int entry = new String(bytes, ISO_8859_1).lastIndexOf(DIRECTORY_ENTRY);
    ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + field, value);
    return bytes;
  }

  private void assertRepaired(byte[] file, String repair) {
    Contents contents = Contents.of(XlsxFile.write(folder, file));
    assertThat(contents.cells()).isEqualTo(CELLS);
    assertThat(contents.repairs()).singleElement().asString().contains(repair);
  }

  private void assertRefused(byte[] file, String message) {
    assertThatThrownBy(() -> Contents.of(XlsxFile.write(folder, file)))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining(message);
  }
}
