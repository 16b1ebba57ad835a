package io.sheetberg.workbook;

import static io.sheetberg.workbook.Bytes.data;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.RichTextString;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each format holds one row: a struck 120 before 135, a struck cell, a text that is all struck by
 * its runs, 8.5 with a format that shows £ and Cr, and 12 with a raised 1.
 */
class CellMarksTest {
  private static final String FORMAT = "\"£\"0.00\" Cr\"";

  private static final String ODS =
      """
      <document xmlns="urn:oasis:names:tc:opendocument:xmlns:office:1.0"><automatic-styles>
       <currency-style name="N"><currency-symbol>£</currency-symbol><number decimal-places="2"/><text> Cr</text></currency-style>
       <style name="T" family="text"><text-properties text-line-through-style="solid"/></style>
       <style name="up" family="text"><text-properties text-position="33% 58%"/></style>
       <style name="off" family="table-cell"><text-properties text-line-through-style="solid"/></style>
       <style name="cr" family="table-cell" data-style-name="N"/>
      </automatic-styles><body><spreadsheet><table name="Data"><table-row>
       <table-cell value-type="string"><p><span style-name="T">120</span> 135</p></table-cell>
       <table-cell style-name="off" value-type="float" value="7"/>
       <table-cell value-type="string"><p><span style-name="T">gone</span></p></table-cell>
       <table-cell style-name="cr" value-type="currency" value="8.5"/>
       <table-cell value-type="string"><p>12<span style-name="up">1</span></p></table-cell>
      </table-row></table></spreadsheet></body></document>
      """;

  private static final String EXCEL_XML =
      """
      <?xml version="1.0"?><Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
       <Style ID="off"><Font StrikeThrough="1"/></Style>
       <Style ID="cr"><NumberFormat Format='"£"0.00" Cr"'/></Style></Styles>
      <Worksheet Name="Data"><Table><Row>
       <Cell StyleID="off"><Data Type="String"><S>120</S><Font>135</Font></Data></Cell>
       <Cell StyleID="off"><Data Type="Number">7</Data></Cell>
       <Cell><Data Type="String"><S>gone</S></Data></Cell>
       <Cell StyleID="cr"><Data Type="Number">8.5</Data></Cell>
       <Cell><Data Type="String">12<Sup>1</Sup></Data></Cell>
      </Row></Table></Worksheet></Workbook>
      """;

  @ParameterizedTest
  @EnumSource
  void everyWorkbookFormatKeepsItsMarks(Sample format) {
    Reading reading = Reading.of(bytes(format));

    assertThat(reading.lines()).containsExactly("1: 135|7|gone|-8.5|12¹");
    assertThat(struck(reading)).containsExactly(false, true, true, false);
    assertThat(reading.style(1, 4).marks()).isEqualTo(new AmountMarks("£", LedgerSide.CREDIT));
  }

  @Test
  void htmlStrikesByElementOrByStyle() {
    Reading reading =
        Reading.of(
            "<table><tr><td><s>1<b>2</b>0</s>135<td style='text-decoration: line-through'>7<td><del>gone</del><td>8<sup>2</sup></table>");

    assertThat(reading.lines()).containsExactly("1: 135|7|gone|8²");
    assertThat(struck(reading)).containsExactly(false, true, true, false);
  }

  @Test
  void htmlStrikesByClassAndShowsTheCurrencyOfAStoredNumber() {
    Reading reading =
        Reading.of(
            "<style>.a{color:red} .grid .b, td.c{text-decoration: line-through} .a:hover{text-decoration: line-through}</style>"
                + "<table><tr><td class=a><span class=b>120</span>135<td class='a c'>7<td class=b>gone<td sdval=8.25>£8</table>");

    assertThat(reading.lines()).containsExactly("1: 135|7|gone|8.25");
    assertThat(struck(reading)).containsExactly(false, true, true, false);
    assertThat(reading.style(1, 4).marks().unit()).isEqualTo("£");
  }

  private static List<Boolean> struck(Reading reading) {
    return IntStream.rangeClosed(1, 4)
        .mapToObj(column -> reading.style(1, column).struck())
        .toList();
  }

  private static byte[] bytes(Sample format) {
    return switch (format) {
      case XLSX -> fill(new XSSFWorkbook());
      case XLS -> fill(new HSSFWorkbook());
      case XLSB -> xlsb();
      case ODS -> Bytes.zip(Map.of("content.xml", ODS));
      case FLAT_ODS -> ODS.getBytes(UTF_8);
      case SPREADSHEET_ML -> EXCEL_XML.getBytes(UTF_8);
    };
  }

  /** As Excel does, the first cell has its first run's font, and only the second run names one. */
  private static byte[] fill(org.apache.poi.ss.usermodel.Workbook book) {
    Font plain = book.createFont();
    Font struck = book.createFont();
    struck.setStrikeout(true);
    org.apache.poi.ss.usermodel.Row row = book.createSheet("Data").createRow(0);
    Cell[] cells = IntStream.range(0, 5).mapToObj(row::createCell).toArray(Cell[]::new);
    for (Cell cell : cells) {
      cell.setCellStyle(book.createCellStyle());
    }
    RichTextString corrected = book.getCreationHelper().createRichTextString("120135");
    corrected.applyFont(3, 6, plain);
    cells[0].setCellValue(corrected);
    cells[0].getCellStyle().setFont(struck);
    cells[1].setCellValue(7);
    cells[1].getCellStyle().setFont(struck);
    RichTextString gone = book.getCreationHelper().createRichTextString("gone");
    gone.applyFont(struck);
    cells[2].setCellValue(gone);
    cells[3].setCellValue(8.5);
    cells[3].getCellStyle().setDataFormat(book.createDataFormat().getFormat(FORMAT));
    Font raised = book.createFont();
    raised.setTypeOffset(Font.SS_SUPER);
    RichTextString noted = book.getCreationHelper().createRichTextString("121");
    noted.applyFont(2, 3, raised);
    cells[4].setCellValue(noted);
    return Bytes.written(book::write);
  }

  private static byte[] xlsb() {
    Map<String, Object> parts = Sample.xlsbParts();
    parts.put(
        "xl/1.bin",
        data()
            .xlsb(0, data().ints(0))
            .xlsb(7, data().ints(0, 0, 0))
            .xlsb(5, data().ints(1, 1).number(7))
            .xlsb(62, data().ints(2, 0).bytes(1).wide("gone").ints(1).shorts(0, 1))
            .xlsb(5, data().ints(3, 2).number(8.5))
            .xlsb(62, data().ints(4, 0).bytes(1).wide("121").ints(1).shorts(2, 2))
            .xlsb(146, data())
            .array());
    parts.put(
        "xl/3.bin",
        data()
            .xlsb(44, data().shorts(164).wide(FORMAT))
            .xlsb(43, data().shorts(220, 0, 400))
            .xlsb(43, data().shorts(220, 8, 400))
            .xlsb(43, data().shorts(220, 0, 400, 1))
            .xlsb(617, data())
            .xlsb(47, data().shorts(0, 0, 0, 0, 0, 0, 0))
            .xlsb(47, data().shorts(0, 0, 1, 0, 0, 0, 0))
            .xlsb(47, data().shorts(0, 164, 0, 0, 0, 0, 0))
            .array());
    parts.put(
        "xl/4.bin",
        data().xlsb(19, data().bytes(1).wide("120135").ints(2).shorts(0, 1, 3, 0)).array());
    return Bytes.zip(parts);
  }
}
