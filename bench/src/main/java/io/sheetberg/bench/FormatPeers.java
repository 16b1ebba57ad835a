package io.sheetberg.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.github.miachm.sods.SpreadSheet;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamReader;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.poi.hssf.eventusermodel.HSSFEventFactory;
import org.apache.poi.hssf.eventusermodel.HSSFRequest;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.openxml4j.opc.OPCPackage;
import org.apache.poi.openxml4j.opc.PackageAccess;
import org.apache.poi.openxml4j.opc.PackagingURIHelper;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.ExcelNumberFormat;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.xssf.binary.XSSFBSharedStringsTable;
import org.apache.poi.xssf.binary.XSSFBSheetHandler;
import org.apache.poi.xssf.binary.XSSFBStylesTable;
import org.apache.poi.xssf.usermodel.XSSFComment;
import org.jsoup.helper.DataUtil;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;

/**
 * The library that one would otherwise take for each format. Each is told the encoding, the
 * separator and the columns, which Sheetberg has to find.
 */
final class FormatPeers {
  private FormatPeers() {}

  static Race<Digest> enter(Race<Digest> race, Format format, Path file) {
    return switch (format) {
      case CSV -> race.enter("FastCSV", () -> fastCsv(file, UTF_8));
      case CSV_1252 -> race.enter("FastCSV", () -> fastCsv(file, Format.WESTERN));
      case JSON, JSONL -> race.enter("Jackson tokens", () -> jackson(file));
      case PARQUET -> race.enter("parquet-java groups", () -> parquet(file));
      case XLS -> race.enter("POI events", () -> poiXls(file));
      case XLSB -> race.enter("POI sheet handler", () -> poiXlsb(file));
      case ODS -> race.enter("SODS", () -> sods(file));
      case SPREADSHEETML -> race.enter("Aalto events", () -> aalto(file));
      case HTML -> race.enter("jsoup stream", () -> jsoup(file));
    };
  }

  private static Digest fastCsv(Path file, Charset charset) throws IOException {
    Digest digest = new Digest();
    try (CsvReader<CsvRecord> records = CsvReader.builder().ofCsvRecord(file, charset)) {
      for (CsvRecord record : records) {
        for (int field = 0; field < record.getFieldCount(); field++) {
          digest.text((int) record.getStartingLineNumber(), field + 1, record.getField(field));
        }
      }
    }
    return digest;
  }

  private static Digest withFieldNames() {
    Digest digest = new Digest();
    for (int field = 0; field < Format.COLUMNS; field++) {
      digest.text(0, field + 1, "field" + field);
    }
    return digest;
  }

  private static Digest jackson(Path file) throws IOException {
    Digest digest = withFieldNames();
    try (JsonParser parser = new JsonFactory().createParser(file.toFile())) {
      int cell = 0;
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token.isScalarValue()) {
          add(digest, cell++, token.isNumeric() ? parser.getDoubleValue() : parser.getText());
        }
      }
    }
    return digest;
  }

  private static Digest parquet(Path file) throws IOException {
    Digest digest = withFieldNames();
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
            .build()) {
      int cell = 0;
      for (Group record = reader.read(); record != null; record = reader.read()) {
        for (int field = 0; field < Format.COLUMNS; field += 2) {
          add(digest, cell++, record.getString(field, 0));
          add(digest, cell++, record.getDouble(field + 1, 0));
        }
      }
    }
    return digest;
  }

  private static Digest poiXls(Path file) throws IOException {
    Digest digest = new Digest();
    SSTRecord[] strings = {new SSTRecord()};
    HSSFRequest request = new HSSFRequest();
    request.addListenerForAllRecords(
        record -> {
          if (record instanceof NumberRecord cell) {
            digest.number(cell.getRow() + 1, cell.getColumn() + 1, cell.getValue());
          } else if (record instanceof LabelSSTRecord cell) {
            String text = strings[0].getString(cell.getSSTIndex()).getString();
            digest.text(cell.getRow() + 1, cell.getColumn() + 1, text);
          } else if (record instanceof SSTRecord table) {
            strings[0] = table;
          }
        });
    try (POIFSFileSystem container = new POIFSFileSystem(file.toFile(), true)) {
      new HSSFEventFactory().processWorkbookEvents(request, container);
    }
    return digest;
  }

  private static Digest poiXlsb(Path file) throws Exception {
    PoiXlsbHandler cells = new PoiXlsbHandler();
    try (OPCPackage parts = OPCPackage.open(file.toFile(), PackageAccess.READ);
        InputStream sheet =
            parts.getPart(PackagingURIHelper.createPartName("/xl/sheet.bin")).getInputStream()) {
      XSSFBStylesTable general =
          new XSSFBStylesTable(new ByteArrayInputStream(BinaryInputs.xlsbStyles()));
      new XSSFBSheetHandler(
              new BufferedInputStream(sheet),
              general,
              null,
              new XSSFBSharedStringsTable(parts),
              cells,
              false)
          .parse();
    }
    return cells.digest;
  }

  private static Digest sods(Path file) throws IOException {
    Digest digest = new Digest();
    int cell = 0;
    for (Object[] row : new SpreadSheet(file.toFile()).getSheet(0).getDataRange().getValues()) {
      for (Object value : row) {
        add(digest, cell++, value);
      }
    }
    return digest;
  }

  private static Digest aalto(Path file) throws Exception {
    Digest digest = new Digest();
    try (InputStream in = Files.newInputStream(file)) {
      XMLStreamReader xml = new InputFactoryImpl().createXMLStreamReader(in);
      for (int cell = 0; xml.hasNext(); ) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT && xml.getLocalName().equals("Data")) {
          boolean number = xml.getAttributeValue(0).equals("Number");
          String text = xml.getElementText();
          add(digest, cell++, number ? Double.valueOf(text) : text);
        }
      }
    }
    return digest;
  }

  private static Digest jsoup(Path file) throws IOException {
    Digest digest = new Digest();
    try (StreamParser page = DataUtil.streamParser(file, UTF_8, "", Parser.htmlParser())) {
      int cell = 0;
      for (Iterator<Element> ended = page.iterator(); ended.hasNext(); ) {
        Element element = ended.next();
        if (element.nameIs("td")) {
          add(digest, cell++, element.text());
        } else if (element.nameIs("tr")) {
          element.remove();
        }
      }
    }
    return digest;
  }

  /** Adds the table's nth cell, counting along its rows from 0. */
  private static void add(Digest digest, int cell, Object value) {
    int row = cell / Format.COLUMNS + 1;
    int column = cell % Format.COLUMNS + 1;
    if (value instanceof Double number) {
      digest.number(row, column, number);
    } else {
      digest.text(row, column, value.toString());
    }
  }

  private static final class PoiXlsbHandler implements XSSFBSheetHandler.XSSFBSheetContentsHandler {
    private final Digest digest = new Digest();
    private int cells;

    @Override
    public void stringCell(String address, String value, XSSFComment comment) {
      add(digest, cells++, value);
    }

    @Override
    public void doubleCell(
        String address, double value, XSSFComment comment, ExcelNumberFormat format) {
      add(digest, cells++, value);
    }

    @Override
    public void booleanCell(String address, boolean value, XSSFComment comment) {}

    @Override
    public void errorCell(String address, FormulaError error, XSSFComment comment) {}

    @Override
    public void startRow(int row) {}

    @Override
    public void endRow(int row) {}

    @Override
    public void headerFooter(String text, boolean isHeader, String tag) {}

    @Override
    public void endSheet() {}
  }
}
