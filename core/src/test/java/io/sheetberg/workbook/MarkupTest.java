package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MarkupTest {
  @Test
  void pageIsLaidOutFromTopToBottom() {
    Reading reading =
        Reading.of(
            """
            <html><head><title>Export</title><style>td {}</style></head><body>
            <h1>Statement</h1>March<br>2025
            <table><tr><th rowspan=2>Item<th colspan="2">Amount
            <tr style="background: #eee"><td>Net<td>Tax
            <tr><td rowspan=9> two
              words <td>&nbsp;<td>1<br>2</table>
            <table><tr><td>="007"</td></tr></table><p>End</p><script>skip()</script>
            """);

    assertThat(reading.lines())
        .containsExactly(
            "1: Statement",
            "2: March",
            "3: 2025",
            "4: Item|Amount",
            "5: |Net|Tax",
            "6: two words||1\n2",
            "8: 007",
            "10: End");
    assertThat(reading.merges())
        .containsExactly(
            new CellRange(4, 1, 5, 1), new CellRange(4, 2, 4, 3), new CellRange(6, 1, 6, 1));
    assertThat(reading.style(4, 1).bold()).isTrue();
    assertThat(reading.style(5, 2).filled()).isTrue();
  }

  @Test
  void tablesThatOnlyLayOutAreSeenThrough() {
    String data = "<table><tr><td>a<td><table><tr><td>b</table><td>c<tr><td>d<td>e<td>f</table>";

    assertThat(Reading.of("<table><tr><td>Title" + data + "</table>").lines())
        .containsExactly("1: Title", "2: a|b|c", "3: d|e|f");
  }

  @Test
  void tableInsideACellDoesNotShiftItsRow() {
    assertThat(Reading.of("<table><tr><td>a<td><table><tr><td>x<td>y</table><td>c</table>").lines())
        .containsExactly("1: x|y", "3: a||c");
  }

  @Test
  void storedNumberCountsButNotADatesSerial() {
    assertThat(
            Reading.of(
                    "<table><tr><td x:num='1234.567'>$1,235<td x:num='45688'>31.01.2025"
                        + "<td x:num='45688'>31/01/25<td x:num>7</table>")
                .cells())
        .containsExactly(
            "A1 NUMBER 1234.567", "B1 TEXT 31.01.2025", "C1 TEXT 31/01/25", "D1 TEXT 7");
  }

  @Test
  void declaredCodePageIsFollowed() {
    String page = "<meta charset=windows-1251><table><tr><td>Сумма</table>";

    assertThat(Reading.of(page.getBytes(Charset.forName("windows-1251"))).lines())
        .containsExactly("1: Сумма");
  }

  @Test
  void longPageGivesEveryRowOnce() {
    String row = "<tr><td>a</td><td>1</td></tr>\n";

    assertThat(Reading.of("<table>" + row.repeat(5000) + "</table>").lines())
        .hasSize(5000)
        .endsWith("5000: a|1");
  }

  @Test
  void pageThatIsCutShortOrHasNoTableFails() {
    assertThat(Reading.refusal("<table><tr><td>1<td>234")).contains("in the middle of a table");
    assertThat(Reading.refusal("<html><body>Session expired")).contains("without a table");
  }

  @Test
  void csvThatHoldsTagsStaysCsv() {
    assertThat(Reading.of("<5,id,body\n1,2,<tr><td>x").lines()).contains("2: 1|2|<tr><td>x");
  }

  @Test
  void externalEntityIsNotFollowed(@TempDir Path folder) throws IOException {
    Path other = Files.writeString(folder.resolve("other"), "private");

    assertThat(
            Reading.refusal(
                "<?xml version='1.0'?><!DOCTYPE Workbook [<!ENTITY e SYSTEM '"
                    + other.toUri()
                    + "'>]><Workbook><Worksheet><Table><Row><Cell><Data>&e;</Data></Cell></Row>"
                    + "</Table></Worksheet></Workbook>"))
        .contains("malformed")
        .doesNotContain("private");
  }
}
