package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.xlsx.XlsxFile.SHEET;
import static io.sheetberg.workbook.xlsx.XlsxFile.STRINGS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.UnreadableFileException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetDataReaderTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          <c><v> -1.5E+3 </v></c>                              | A1 NUMBER -1500
          <c><v>.5</v></c>                                     | A1 NUMBER 0.5
          <c><v>9007199254740993</v></c>                       | A1 NUMBER 9007199254740993
          <c><v>1,5</v></c>                                    | A1 TEXT 1,5
          <c><v>1d</v></c>                                     | A1 TEXT 1d
          <c><v>0x1p3</v></c>                                  | A1 TEXT 0x1p3
          <c><v>1e999</v></c>                                  | A1 TEXT 1e999
          <c r='$c$7' s='' t=''><v>1</v></c>                   | C7 NUMBER 1
          <c r='0'/><c r='1'><v>1</v></c>                      | B1 NUMBER 1
          <c r='XFD1048576'><v>1</v></c>                       | XFD1048576 NUMBER 1
          <c s='1'><v>45688</v></c>                            | A1 DATE 2025-01-31
          <c xmlns:r='a' xmlns:s='1'><v>2</v></c>              | A1 NUMBER 2
          <c><v>2</v><extLst><v>3</v></extLst></c>             | A1 NUMBER 2
          <c t='b'><v>true</v></c>                             | A1 BOOLEAN true
          <c t='b'><v>0</v></c>                                | A1 BOOLEAN false
          <c t='e'><f>1/0</f><v>#DIV/0!</v></c>                | A1 ERROR #DIV/0!
          <c t='str'><f>"a"</f><v>_x005F_x000D_</v></c>        | A1 TEXT _x000D_
          <c t='inlineStr'><v>007</v></c>                      | A1 TEXT 007
          <c><is><t>&#xD83D;&#xDE00;_x0041_</t></is></c>       | A1 TEXT 😀A
          <c><is><t>a</t><r><t>b</t></r><rPh><t>c</t></rPh></is></c> | A1 TEXT ab
          <c><f>B1&amp;C1</f></c>                              | A1 UNSAVED B1&C1
          <c><f>B1</f><v/></c>                                 | A1 UNSAVED B1
          <c t='d'><v>2025-01-31</v></c>                       | A1 DATE 2025-01-31
          <c t='d'><v>2025-01-31T10:00:00.99999999999Z</v></c> | A1 DATETIME 2025-01-31T10:00:01
          <c t='d'><v>10:30:00</v></c>                         | A1 TIME 10:30:00
          <c t='d'><v>PT36H</v></c>                            | A1 DURATION PT36H
          <c t='d'><v>2025-02-30</v></c>                       | A1 TEXT 2025-02-30
          """)
  void readsACell(String cell, String expected) {
    Contents contents = read("<row>" + cell + "</row>");
    assertThat(contents.cells()).containsExactly(expected);
    assertThat(contents.repairs()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "<c s='1'/>",
        "<c><v></v></c>",
        "<c t='s'><v/></c>",
        "<c t='s'><v>0</v></c>",
        "<c t='str'><f>\"\"</f><v></v></c>",
        "<c t='inlineStr'><is><t/></is></c>"
      })
  void handsOverNoRowOfEmptyCells(String cell) {
    XlsxFile file = XlsxFile.ofRows("<row>" + cell + "</row>").with(STRINGS, "<sst><si/></sst>");
    assertThat(Contents.of(file.writeIn(folder)).rows()).isEmpty();
  }

  @Test
  void countsOnFromTheLastAddress() {
    String rows =
        "<row/><row><c/><c><v>1</v></c></row><row r='7'><c r='D7'/><c><v>2</v></c></row>"
            + "<row><c><v>3</v></c></row>";
    assertThat(read(rows).cells()).containsExactly("B2 NUMBER 1", "E7 NUMBER 2", "A8 NUMBER 3");
  }

  @Test
  void ordersAndJoinsRowsAndCells() {
    String rows =
        "<row r='3'><c r='B3'><v>4</v></c><c r='A3'><v>3</v></c></row>"
            + "<row r='1'><c r='B1'><v>2</v></c></row>"
            + "<row r='1'><c r='A1'><v>1</v></c><c r='B1'><v>2</v></c></row>"
            + "<row r='3'><c r='A3'/></row>";
    Contents contents = read(rows);
    assertThat(contents.rows()).hasSize(2);
    assertThat(contents.cells())
        .containsExactly("A1 NUMBER 1", "B1 NUMBER 2", "A3 NUMBER 3", "B3 NUMBER 4");
  }

  @Test
  void refusesWhatItCannotOrder() {
    String row = "<row><c><v>1</v></c></row>";
    assertRefused(row + "<row r='1'><c><v>2</v></c></row>", "Cell A1 is stored twice");
    assertRefused(
        row.repeat(2_000) + "<row r='5'><c/><c><v>2</v></c></row>", "Row 5 is stored far");
  }

  @Test
  void refusesCellsThatCannotBeRead() {
    assertRefused("<row><c r='1A'><v>1</v></c></row>", "has an address that cannot be read");
    assertRefused("<row><c t='s'><v>4</v></c></row>", "cell A1 of sheet \"Data\" refers to a text");
    assertRefused("<row><c><v>1</v><c><v>2</v></c></c></row>", "not well-formed");
    assertRefused("<row><c><v>1</f></c></row>", "not well-formed");
  }

  @Test
  void refusesWhatIsOverALimit() {
    String longest = "<c><is><t>" + "a".repeat(1_000_000) + "</t></is></c>";
    assertThat(read("<row>" + longest + "</row>").rows()).hasSize(1);
    assertRefused(
        "<row>" + longest.replace("<t>", "<t>a") + "</row>",
        "Cell A1 is over the limit of 1,000,000 characters in a cell");
    assertRefused("<row>" + longest.repeat(17) + "</row>", "16,000,000 characters in a row");
    assertRefused("<row><c r='XFE1'/></row>", "Cell XFE1 is over the limit of 16,384 columns");
    assertRefused(" ".repeat(9 << 20), "bytes in one cell or XML tag");
    assertRefused("<a>".repeat(300), "256 levels of XML nesting");
  }

  @Test
  void keepsCharactersThatXmlForbidsAndSaysSo() {
    Contents contents = read("<row><c><is><t>R&D\u0001&#2;</t></is></c></row>");
    assertThat(contents.cells()).containsExactly("A1 TEXT R&D\u0001\u0002");
    assertThat(contents.repairs())
        .satisfiesExactly(
            repair -> assertThat(repair).contains("an & that starts no XML entity"),
            repair -> assertThat(repair).contains("control characters"));
  }

  @Test
  void readsEachLineEndAsOneLineFeed() {
    assertThat(read("<row><c><is><t>a\r\nb\rc&#13;</t></is></c></row>").cells())
        .containsExactly("A1 TEXT a\nb\nc\r");
  }

  @Test
  void classifiesSharedFormulasLikeTheirFirstCell() {
    String follower = "<c><f t='shared' si='%s'/><v>1</v></c>";
    String cells =
        "<c><f t='shared' si='0'>SUM(A1:A2)</f><v>1</v></c>"
            + follower.replace("%s", "0")
            + "<c><f t='shared' si='1'>SUM($C1:$C2)</f><v>1</v></c>"
            + follower.replace("%s", "1");
    assertThat(read("<row r='3'>" + cells + "</row>").rows())
        .flatMap(row -> List.of(row.formula(0), row.formula(1), row.formula(2), row.formula(3)))
        .containsExactly(Formula.COLUMN_SUM, Formula.COLUMN_SUM, Formula.COLUMN_SUM, Formula.OTHER);
  }

  @Test
  void readsMergesAndIgnoresTheDeclaredSize() {
    String sheet =
        "<worksheet><dimension ref='A1'/><sheetData><row r='9'><c><v>1</v></c></row></sheetData>"
            + "<mergeCells><mergeCell ref='A9:C10'/></mergeCells></worksheet>";
    Contents contents = Contents.of(XlsxFile.ofRows("").with(SHEET, sheet).writeIn(folder));
    assertThat(contents.cells()).containsExactly("A9 NUMBER 1");
    assertThat(contents.merges()).containsExactly(new CellRange(9, 1, 10, 3));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16, UTF-16",
    "UTF-16, x-UTF-16LE-BOM",
    "UTF-16, UTF-16LE",
    "windows-1252, windows-1252",
    "utf-16, UTF-8"
  })
  void readsOtherEncodings(String declared, Charset actual) {
    String sheet =
        "<?xml version='1.0' encoding='"
            + declared
            + "'?><worksheet><sheetData><row><c><is><t>é€</t></is></c></row></sheetData></worksheet>";
    Path file = XlsxFile.ofRows("").with(SHEET, sheet.getBytes(actual)).writeIn(folder);
    assertThat(Contents.of(file).cells()).containsExactly("A1 TEXT é€");
  }

  private Contents read(String rows) {
    return Contents.of(XlsxFile.ofRows(rows).writeIn(folder));
  }

  private void assertRefused(String rows, String message) {
    assertThatThrownBy(() -> read(rows))
        .isInstanceOf(UnreadableFileException.class)
        .hasMessageContaining(message);
  }
}
