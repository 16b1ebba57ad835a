package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.xlsx.XlsxFile.SHEET;
import static io.sheetberg.workbook.xlsx.XlsxFile.STYLES;
import static io.sheetberg.workbook.xlsx.XlsxFile.WORKBOOK_LINKS;
import static io.sheetberg.workbook.xlsx.XlsxFile.links;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.zip.ZipPackage;
import java.nio.file.Path;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxWorkbookTest {
  private static final String ONE_TAB = "<sheets><sheet name='Data' r:id='id0'/></sheets>";

  @TempDir Path folder;

  @Test
  void listsEveryKindOfTab() {
    Path file =
        XlsxFile.ofRows("")
            .withWorkbook(
                "<sheets><sheet name='P&amp;L' state='veryHidden' r:id='id0'/>"
                    + "<sheet name='Chart' r:id='id1'/><sheet name='Module' r:id=''/></sheets>")
            .with(WORKBOOK_LINKS, links("worksheet", "/" + SHEET, "chartsheet", "chart.xml"))
            .writeIn(folder);
    try (Workbook workbook = XlsxWorkbook.open(ZipPackage.open(file))) {
      assertThat(workbook.sheets())
          .extracting(Sheet::name, Sheet::kind, Sheet::isHidden)
          .containsExactly(
              tuple("P&L", Sheet.Kind.GRID, true),
              tuple("Chart", Sheet.Kind.CHART, false),
              tuple("Module", Sheet.Kind.CHART, false));
    }
    assertThat(Contents.of(file).rows()).isEmpty();
  }

  @Test
  void refusesASheetThatIsBothVeryWideAndLong() {
    String row = "<row>" + "<c><v>1</v></c>".repeat(16_384) + "</row>";
    Path file = XlsxFile.ofRows(row.repeat(92)).writeIn(folder);
    try (Workbook workbook = XlsxWorkbook.open(ZipPackage.open(file))) {
      assertThatThrownBy(() -> workbook.sheets().get(0).read(unused -> {}))
          .hasMessageContaining("1,500,000 cells");
    }
  }

  @Test
  void passesOverAHiddenModuleBesideAPartThatNoTabUses() {
    XlsxFile file =
        XlsxFile.ofRows("<row><c><v>1</v></c></row>")
            .withWorkbook(
                "<sheet name='Data' r:id='id0'/><sheet name=' ' state='veryHidden' r:id=''/>")
            .with(WORKBOOK_LINKS, links("worksheet", "/" + SHEET, "worksheet", "unused.xml"));
    assertThat(Contents.of(file.writeIn(folder)).cells()).containsExactly("A1 NUMBER 1");
  }

  @Test
  void readsASheetOnSeveralThreadsAndAgainAfterItsReaderGaveUp() {
    Path file = XlsxFile.ofRows("<row><c><v>1</v></c></row>".repeat(20_000)).writeIn(folder);
    try (Workbook workbook = XlsxWorkbook.open(ZipPackage.open(file))) {
      Sheet sheet = workbook.sheets().get(0);
      RuntimeException enough = new IllegalStateException("enough");
      assertThatThrownBy(
              () ->
                  sheet.read(
                      row -> {
                        throw enough;
                      }))
          .isSameAs(enough);

      LongAdder rows = new LongAdder();
      IntStream.range(0, 8).parallel().forEach(reader -> sheet.read(row -> rows.increment()));
      assertThat(rows.sum()).isEqualTo(8 * 20_000);
    }
  }

  @Test
  void findsPartsWhateverTheirCaseAndSlashes() {
    XlsxFile file =
        XlsxFile.ofRows("<row><c><v>1</v></c></row>")
            .renamed(SHEET, "XL\\Worksheets\\My Sheet.XML")
            .with(WORKBOOK_LINKS, links("worksheet", "../xl/./worksheets\\my%20sheet.xml"));
    Contents contents = Contents.of(file.writeIn(folder));
    assertThat(contents.cells()).containsExactly("A1 NUMBER 1");
    assertThat(contents.repairs()).isEmpty();
  }

  @Test
  void keepsThe1904FlagPastALaterElementOfTheSameName() {
    XlsxFile file =
        XlsxFile.ofRows("<row><c s='1'><v>100</v></c></row>")
            .withWorkbook(
                "<workbookPr date1904='true'/>" + ONE_TAB + "<extLst><workbookPr/></extLst>");
    assertThat(Contents.of(file.writeIn(folder)).cells()).containsExactly("A1 DATE 1904-04-10");
  }

  @Test
  void takesXlsxWritersPlaceholderForNoResult() {
    XlsxFile file =
        XlsxFile.ofRows(
            "<row><c><v>0</v></c><c><f>A1+1</f><v>0</v></c><c><f>2</f><v>2</v></c></row>");
    assertThat(Contents.of(file.writeIn(folder)).cells()).contains("B1 NUMBER 0");

    file.withWorkbook(ONE_TAB + "<calcPr calcId='124519' fullCalcOnLoad='1'/>");
    assertThat(Contents.of(file.writeIn(folder)).cells())
        .containsExactly("A1 NUMBER 0", "B1 UNSAVED A1+1", "C1 NUMBER 2");
  }

  @Test
  void readsTheLooksOfCells() {
    String styles =
        """
        <styleSheet>
          <numFmts><numFmt numFmtId='164' formatCode='0.0%'/></numFmts>
          <fonts><font><b val='0'/></font>
            <AlternateContent><Choice><font/></Choice><Fallback><font><b/></font></Fallback>
            </AlternateContent></fonts>
          <fills><fill><patternFill patternType='solid'><fgColor theme='0'/></patternFill></fill>
            <fill><patternFill patternType='solid'><fgColor rgb='FFFFFF00'/></patternFill></fill></fills>
          <borders><border><top/></border><border><top style='thin'/><bottom style='double'/></border>
          </borders>
          <cellStyleXfs><xf numFmtId='14'/></cellStyleXfs>
          <cellXfs><xf/><xf numFmtId='164' fontId='1' fillId='1' borderId='1'>
            <alignment horizontal='centerContinuous' indent='2'/></xf></cellXfs>
          <dxfs><dxf><numFmt numFmtId='164' formatCode='yyyy'/></dxf></dxfs>
        </styleSheet>
        """;
    XlsxFile file = XlsxFile.ofRows("<row><c><v>1</v></c><c s='1'><v>1</v></c></row>");
    Row row = Contents.of(file.with(STYLES, styles).writeIn(folder)).rows().get(0);
    assertThat(row.style(0)).isEqualTo(CellStyle.PLAIN);
    assertThat(row.style(1)).isEqualTo(new CellStyle(true, true, true, true, 2, true, 3, true, 0));
  }

  @Test
  void readsNotesAndThreadsButNotTheNoteThatCopiesAThread() {
    String notes =
        """
        <comments><authors><author>tc={1}</author><author>Finance</author></authors><commentList>
          <comment ref='A1' authorId='0'><text><t>[Threaded comment] Why?</t></text></comment>
          <comment ref='B2' authorId='1'><text><r><t>Late_x000A_</t></r><r><t>\u0001entry</t></r>
            <rPh><t>hint</t></rPh></text></comment>
        </commentList></comments>
        """;
    String threads =
        """
        <ThreadedComments>
          <threadedComment ref='A1' personId='p'><text>Why?</text></threadedComment>
          <threadedComment ref='A1' personId='unknown'><text>Rounding.</text></threadedComment>
        </ThreadedComments>
        """;
    XlsxFile file =
        XlsxFile.ofRows("")
            .with(WORKBOOK_LINKS, links("worksheet", "/" + SHEET, "person", "people.xml"))
            .with("xl/people.xml", "<personList><person id='p' displayName='Audit'/></personList>")
            .with(
                "xl/worksheets/_rels/sheet1.xml.rels",
                links("comments", "../notes.xml", "threadedComment", "../threads.xml"))
            .with("xl/notes.xml", notes)
            .with("xl/threads.xml", threads);
    Contents contents = Contents.of(file.writeIn(folder));
    assertThat(contents.comments())
        .containsExactly(
            new Comment(1, 1, "Audit", "Why?"),
            new Comment(1, 1, "", "Rounding."),
            new Comment(2, 2, "Finance", "Late\n\nentry"));
    assertThat(contents.repairs()).singleElement().asString().contains("control characters");
  }
}
