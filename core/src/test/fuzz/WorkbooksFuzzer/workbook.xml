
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
