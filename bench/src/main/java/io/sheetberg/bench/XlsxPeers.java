package io.sheetberg.bench;

import io.sheetberg.workbook.DateSystem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.ss.util.CellAddress;
import org.apache.poi.util.XMLHelper;
import org.apache.poi.xssf.eventusermodel.ReadOnlySharedStringsTable;
import org.apache.poi.xssf.eventusermodel.XSSFReader;
import org.apache.poi.xssf.eventusermodel.XSSFSheetXMLHandler;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.xml.sax.InputSource;
import org.xml.sax.XMLReader;

/** The other Java readers, each used as its documentation shows, to get typed values. */
final class XlsxPeers {
  private static final int SHORT_DATE = 14;

  private XlsxPeers() {}

  static Digest fastexcel(Path file) throws IOException {
    Digest digest = new Digest();
    try (ReadableWorkbook workbook =
            new ReadableWorkbook(file.toFile(), new ReadingOptions(true, false));
        Stream<Row> rows = workbook.getFirstSheet().openStream()) {
      rows.forEach(
          row -> {
            for (Cell cell : row) {
              if (cell != null) {
                add(digest, row.getRowNum(), cell);
              }
            }
          });
    }
    return digest;
  }

  private static void add(Digest digest, int row, Cell cell) {
    int column = cell.getColumnIndex() + 1;
    switch (cell.getType()) {
      case STRING -> digest.text(row, column, cell.asString());
      case BOOLEAN -> digest.number(row, column, cell.asBoolean() ? 1 : 0);
      case NUMBER -> {
        double number = cell.asNumber().doubleValue();
        Integer format = cell.getDataFormatId();
        boolean date = format != null && format == SHORT_DATE;
        digest.number(row, column, date ? DateSystem.FROM_1900.epochMillis(number) : number);
      }
      case FORMULA, ERROR, EMPTY -> throw new IllegalStateException("Unexpected " + cell);
    }
  }

  /** POI's handler as it comes, which also formats each number for display. */
  static Digest poi(Path file) throws Exception {
    PoiCells cells = new PoiCells();
    try (OPCPackage parts = OPCPackage.open(file.toFile(), PackageAccess.READ)) {
      XSSFReader reader = new XSSFReader(parts);
      XMLReader parser = XMLHelper.newXMLReader();
      parser.setContentHandler(
          new XSSFSheetXMLHandler(
              reader.getStylesTable(), new ReadOnlySharedStringsTable(parts), cells, cells, false));
      try (InputStream sheet = reader.getSheetsData().next()) {
        parser.parse(new InputSource(sheet));
      }
    }
    return cells.digest;
  }

  /** Takes each number as it is stored: the text that POI makes of it has lost digits. */
  private static final class PoiCells extends DataFormatter
      implements XSSFSheetXMLHandler.SheetContentsHandler {
    private final Digest digest = new Digest();
    private double number;

    @Override
    public String formatRawCellContents(double value, int formatIndex, String format) {
      super.formatRawCellContents(value, formatIndex, format);
      boolean date = DateUtil.isADateFormat(formatIndex, format);
      number = date ? DateSystem.FROM_1900.epochMillis(value) : value;
      return "";
    }

    @Override
    public void cell(String reference, String text, XSSFComment comment) {
      CellAddress address = new CellAddress(reference);
      int row = address.getRow() + 1;
      int column = address.getColumn() + 1;
      switch (text) {
        case "" -> digest.number(row, column, number);
        case "TRUE" -> digest.number(row, column, 1);
        case "FALSE" -> digest.number(row, column, 0);
        default -> digest.text(row, column, text);
      }
    }

    @Override
    public void startRow(int row) {}

    @Override
    public void endRow(int row) {}
  }
}
