package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class OdsTest {
  private static final String ONE = "<table-cell value-type='float' value='1'";

  @Test
  void emptyRepeatsOnlyMoveThePlace() {
    String gap = "<table-cell number-columns-repeated='16383'/>";
    byte[] file =
        ods(
            "<table-row number-rows-repeated='1048575'>" + gap + "</table-row>",
            "<table-row>" + gap + ONE + "/>" + gap + "</table-row>",
            "<table-row number-rows-repeated='1000000000'>" + gap + "</table-row>");

    assertThat(Reading.of(file).cells()).containsExactly("XFD1048576 NUMBER 1");
  }

  @Test
  void filledRepeatsAreCopiedUpToALimit() {
    String cells = ONE + " number-columns-repeated='";
    assertThat(
            Reading.of(ods("<table-row number-rows-repeated='2'>", cells, "3'/></table-row>"))
                .lines())
        .containsExactly("1: 1|1|1", "2: 1|1|1");
    assertThat(
            Reading.refusal(
                ods("<table-row number-rows-repeated='1000000'>", cells, "1000'/></table-row>")))
        .contains("20,000,000 cells that repeat");
    assertThat(Reading.refusal(ods("<table-row>", cells, "20000'/></table-row>")))
        .contains("16,384 columns");
  }

  @Test
  void valuesOfEachKind() {
    byte[] file =
        ods(
            "<table-header-rows><table-row>",
            "<table-cell><p>a<s c='2'/>b<tab/>c</p><p/><p>d<line-break/>e</p></table-cell>",
            "<table-cell value-type='time' time-value='PT10H30M00.5S'/>",
            "<table-cell value-type='time' time-value='PT36H'/>",
            "<table-cell value-type='date' date-value='2025-01-31T08:15:00'/>",
            "<table-cell formula='of:=[.A1]'/>",
            "<table-cell formula='of:=\"\"'><p/></table-cell>",
            "<table-cell formula='of:=NA()' value-type='float' value='0'><p>#N/A</p></table-cell>",
            "</table-row></table-header-rows>");

    assertThat(Reading.of(file).cells())
        .containsExactly(
            "A1 TEXT a  b\tc\n\nd\ne",
            "B1 TIME 10:30:00.5",
            "C1 DURATION PT36H",
            "D1 DATETIME 2025-01-31T08:15:00",
            "E1 UNSAVED =A1 =OTHER",
            "G1 ERROR #N/A =OTHER");
  }

  @Test
  void rowsBeyondTheMemoryBufferComeBack() {
    String row = "<table-row><table-cell><p>" + "é".repeat(1000) + "</p></table-cell></table-row>";

    assertThat(Reading.of(ods(row.repeat(3000))).lines())
        .hasSize(3000)
        .endsWith("3000: " + "é".repeat(1000));
  }

  @Test
  void encryptedFileAndTextDocumentAreNamed() {
    Map<String, String> locked =
        Map.of("content.xml", "\7?", "META-INF/manifest.xml", "<m><encryption-data/></m>");

    assertThat(Reading.refusal(Bytes.zip(locked))).contains("protected by a password");
    assertThat(Reading.refusal(Bytes.zip(Map.of("content.xml", "<d><body><text/></body></d>"))))
        .contains("an OpenDocument text");
  }

  @Test
  void whiteSpaceInAParagraphCollapsesUnlessAnElementSpellsIt() {
    String text = "<p>\n  North \t<span> East</span>\n <s c='2'/>A<tab/>B  </p>\n<p> 2 </p>";

    assertThat(
            Reading.of(ods("<table-row><table-cell>" + text + "</table-cell></table-row>")).lines())
        .containsExactly("1: North East   A\tB\n2 ");
  }

  private static byte[] ods(String... rows) {
    String table = "<table name='S'>" + String.join("", rows) + "</table>";
    return Bytes.zip(
        Map.of("content.xml", "<d><body><spreadsheet>" + table + "</spreadsheet></body></d>"));
  }
}
