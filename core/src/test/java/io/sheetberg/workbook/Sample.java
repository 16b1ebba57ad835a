package io.sheetberg.workbook;

import static io.sheetberg.workbook.Bytes.data;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.ss.usermodel.BorderStyle;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellPropertyType;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Comment;
import org.apache.poi.ss.usermodel.FillPatternType;
import org.apache.poi.ss.usermodel.Font;
import org.apache.poi.ss.usermodel.IndexedColors;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.ss.util.CellUtil;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** One small workbook in each format that has types, styles, comments and hidden sheets. */
enum Sample {
  XLSX,
  XLS,
  XLSB,
  ODS,
  FLAT_ODS,
  SPREADSHEET_ML;

  static final List<String> CELLS =
      List.of(
          "A1 TEXT Größe €",
          "A2 DATE 2025-01-31",
          "B2 NUMBER 12.5",
          "C2 BOOLEAN true",
          "A3 ERROR #DIV/0! =OTHER",
          "B3 NUMBER 12.5 =COLUMN_SUM");

  static final String ODS_CONTENT =
      """
      <o:document xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:t="t" xmlns:x="x">
      <o:automatic-styles>
       <o:number-style o:name="N"><o:number o:decimal-places="2"/></o:number-style>
       <o:style o:name="off" o:family="table"><o:table-properties o:display="false"/></o:style>
       <o:style o:name="bold" o:family="table-cell"><o:text-properties o:font-weight="bold"/></o:style>
       <o:style o:name="total" o:family="table-cell" o:parent-style-name="bold" o:data-style-name="N">
        <o:table-cell-properties o:background-color="#ffff00" o:border-top="1pt solid #000000"/>
        <o:paragraph-properties o:margin-left="0.706cm"/></o:style>
      </o:automatic-styles><o:body><o:spreadsheet><t:table t:name="Data">
      <t:table-row><t:table-cell o:value-type="string" t:number-columns-spanned="3">
       <o:annotation><x:creator>Finance</x:creator><x:p>Checked</x:p></o:annotation>
       <x:p>Größe<x:s/><x:span>€</x:span></x:p></t:table-cell>
       <t:covered-table-cell t:number-columns-repeated="2"/></t:table-row>
      <t:table-row><t:table-cell o:value-type="date" o:date-value="2025-01-31"/>
       <t:table-cell o:value-type="float" o:value="12.5"><x:p>13</x:p></t:table-cell>
       <t:table-cell o:value-type="boolean" o:boolean-value="true"/></t:table-row>
      <t:table-row>
       <t:table-cell t:formula="of:=1/0" o:value-type="string" x:value-type="error"><x:p>#DIV/0!</x:p></t:table-cell>
       <t:table-cell t:style-name="total" t:formula="of:=SUM([.B1:.B2])" o:value-type="float" o:value="12.5"/>
      </t:table-row></t:table><t:table t:name="Old" t:style-name="off"/>
      </o:spreadsheet></o:body></o:document>
      """;

  private static final String EXCEL_XML =
      """

      <?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
      <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="ss"><Styles>
       <Style ss:ID="day"><NumberFormat ss:Format="Short Date"/></Style>
       <Style ss:ID="total"><Font ss:Bold="1"/><Interior ss:Color="#FFFF00"/><Alignment ss:Indent="2"/>
        <Borders><Border ss:Position="Top" ss:LineStyle="Continuous"/></Borders>
        <NumberFormat ss:Format="Fixed"/></Style></Styles>
      <Worksheet ss:Name="Data"><Table>
       <Row><Cell ss:MergeAcross="2"><Data ss:Type="String">Größe <B>€</B></Data>
        <Comment ss:Author="Finance"><Data><Font>Checked</Font></Data></Comment></Cell></Row>
       <Row><Cell ss:StyleID="day"><Data ss:Type="DateTime">2025-01-31T00:00:00.000</Data></Cell>
        <Cell><Data ss:Type="Number">12.5</Data></Cell><Cell><Data ss:Type="Boolean">1</Data></Cell></Row>
       <Row ss:Index="3"><Cell ss:Formula="=1/0"><Data ss:Type="Error">#DIV/0!</Data></Cell>
        <Cell ss:Index="2" ss:StyleID="total" ss:Formula="=SUM(R[-2]C:R[-1]C)"><Data ss:Type="Number">12.5</Data></Cell></Row>
      </Table></Worksheet>
      <Worksheet ss:Name="Old"><WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>
      </Workbook>
      """;

  byte[] bytes() {
    return switch (this) {
      case XLSX -> fill(new XSSFWorkbook());
      case XLS -> fill(new HSSFWorkbook());
      case XLSB -> Bytes.zip(xlsbParts());
      case ODS -> Bytes.zip(Map.of("content.xml", ODS_CONTENT));
      case FLAT_ODS -> ODS_CONTENT.getBytes(UTF_8);
      case SPREADSHEET_ML -> EXCEL_XML.getBytes(UTF_8);
    };
  }

  private static byte[] fill(Workbook workbook) {
    Sheet sheet = workbook.createSheet("Data");
    workbook.createSheet("Old");
    workbook.setSheetHidden(1, true);
    Cell title = sheet.createRow(0).createCell(0);
    title.setCellValue("Größe €");
    sheet.addMergedRegion(CellRangeAddress.valueOf("A1:C1"));
    Comment note =
        sheet
            .createDrawingPatriarch()
            .createCellComment(workbook.getCreationHelper().createClientAnchor());
    note.setAuthor("Finance");
    note.setString(workbook.getCreationHelper().createRichTextString("Checked"));
    title.setCellComment(note);
    Cell day = sheet.createRow(1).createCell(0);
    day.setCellValue(LocalDate.of(2025, 1, 31));
    CellUtil.setCellStyleProperty(day, CellPropertyType.DATA_FORMAT, (short) 14);
    day.getRow().createCell(1).setCellValue(12.5);
    day.getRow().createCell(2).setCellValue(true);
    sheet.createRow(2).createCell(0).setCellFormula("1/0");
    Cell total = sheet.getRow(2).createCell(1);
    total.setCellFormula("SUM(B1:B2)");
    total.setCellStyle(totalStyle(workbook));
    workbook.getCreationHelper().createFormulaEvaluator().evaluateAll();
    return Bytes.written(workbook::write);
  }

  private static CellStyle totalStyle(Workbook workbook) {
    Font bold = workbook.createFont();
    bold.setBold(true);
    CellStyle style = workbook.createCellStyle();
    style.setFont(bold);
    style.setFillForegroundColor(IndexedColors.YELLOW.getIndex());
    style.setFillPattern(FillPatternType.SOLID_FOREGROUND);
    style.setBorderTop(BorderStyle.THIN);
    style.setIndention((short) 2);
    style.setDataFormat((short) 2);
    return style;
  }

  static Map<String, Object> xlsbParts() {
    Map<String, Object> parts = new HashMap<>();
    parts.put(
        "xl/_rels/workbook.bin.rels",
        links("worksheet:1.bin", "worksheet:2.bin", "styles:3.bin", "sharedStrings:4.bin"));
    parts.put("xl/_rels/1.bin.rels", links("comments:5.bin"));
    parts.put(
        "xl/workbook.bin",
        data()
            .xlsb(156, data().ints(0, 1).wide("1.bin").wide("Data"))
            .xlsb(156, data().ints(1, 2).wide("2.bin").wide("Old"))
            .array());
    parts.put("xl/1.bin", xlsbSheet());
    parts.put("xl/2.bin", data().xlsb(146, data()).array());
    parts.put("xl/3.bin", xlsbStyles());
    parts.put("xl/4.bin", data().xlsb(19, data().bytes(0).wide("Größe €")).array());
    parts.put(
        "xl/5.bin",
        data()
            .xlsb(632, data().wide("Finance"))
            .xlsb(635, data().ints(0, 0, 0, 0, 0))
            .xlsb(637, data().bytes(0).wide("Checked"))
            .array());
    return parts;
  }

  /** The total is the first cell of a shared formula. */
  private static byte[] xlsbSheet() {
    Bytes sum = data().ints(17).bytes(0x2D).ints(-2, -1).shorts(0xC000, 0xC000, 0x1019, 0);
    return data()
        .xlsb(0, data().ints(0))
        .xlsb(7, data().ints(0, 0, 0))
        .xlsb(0, data().ints(1))
        .xlsb(2, data().ints(0, 1, 45_688 << 2 | 2))
        .xlsb(5, data().ints(1, 0).number(12.5))
        .xlsb(15, data().ints(0).bytes(1))
        .xlsb(0, data().ints(2))
        .xlsb(11, data().ints(0, 0).bytes(7).shorts(0).ints(0))
        .xlsb(9, data().ints(1, 2).number(12.5).shorts(0).ints(5).bytes(1).ints(2))
        .xlsb(427, data().ints(2, 2, 1, 2).raw(sum.array()))
        .xlsb(146, data())
        .xlsb(176, data().ints(0, 0, 0, 2))
        .array();
  }

  private static byte[] xlsbStyles() {
    return data()
        .xlsb(43, data().shorts(220, 0, 400))
        .xlsb(43, data().shorts(220, 0, 700))
        .xlsb(45, data().ints(0, 0, 0))
        .xlsb(45, data().ints(1, 5, 0xFFFF))
        .xlsb(46, data().raw(new byte[21]))
        .xlsb(46, data().bytes(0, 1).raw(new byte[19]))
        .xlsb(617, data())
        .xlsb(47, data().shorts(0, 0, 0, 0, 0, 0, 0))
        .xlsb(47, data().shorts(0, 14, 0, 0, 0, 0, 0))
        .xlsb(47, data().shorts(0, 2, 1, 1, 1).bytes(0, 2, 0, 0))
        .array();
  }

  /** Each link is its type and its target, which is its id too. */
  private static String links(String... links) {
    return "<Relationships>"
        + String.join(" ", links)
            .replaceAll("(\\w+):(\\S+)", "<Relationship Id='$2' Type='/$1' Target='$2'/>")
        + "</Relationships>";
  }
}
