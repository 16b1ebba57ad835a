package io.sheetberg.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** One table of texts and amounts, made from a fixed seed, in each format. */
enum Format {
  CSV,
  CSV_1252,
  JSON,
  JSONL,
  PARQUET,
  XLS,
  XLSB,
  ODS,
  SPREADSHEETML,
  HTML;

  static final int COLUMNS = 16;
  static final Charset WESTERN = Charset.forName("windows-1252");

  /** About the most that xls holds. */
  private static final int ROWS = 65_000;

  /** The peer's time grows with the square of the rows. */
  private static final int ODS_ROWS = 4_000;

  private static final long SEED = 20_250_131;
  private static final String ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet";

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The file, which is written on first use. */
  Path file() throws IOException {
    Path file = Files.createDirectories(Path.of("bench", "target", "inputs")).resolve(label());
    if (!Files.exists(file)) {
      Path unfinished = file.resolveSibling(label() + ".unfinished");
      Files.deleteIfExists(unfinished);
      write(unfinished, table());
      Files.move(unfinished, file);
    }
    return file;
  }

  /** Even columns hold strings and odd ones doubles. */
  private List<List<Object>> table() {
    Random random = new Random(SEED);
    List<List<Object>> table = new ArrayList<>();
    for (int row = 0; row < (this == ODS ? ODS_ROWS : ROWS); row++) {
      List<Object> cells = new ArrayList<>();
      for (int column = 0; column < COLUMNS; column += 2) {
        cells.add(
            column == 0 ? "Région " + random.nextInt(12) : "Customer " + random.nextInt(20_000));
        cells.add(random.nextInt(10_000_000) / 100.0);
      }
      table.add(cells);
    }
    return table;
  }

  private void write(Path file, List<List<Object>> table) throws IOException {
    switch (this) {
      case CSV, CSV_1252 ->
          Files.writeString(
              file,
              rows(table, "", ",", "\n", (column, value) -> value),
              this == CSV ? UTF_8 : WESTERN);
      case JSON -> Files.writeString(file, "[" + json(table).strip().replace("\n", ",\n") + "]");
      case JSONL -> Files.writeString(file, json(table));
      case PARQUET -> BinaryInputs.parquet(file, table);
      case XLS -> BinaryInputs.xls(file, table);
      case XLSB -> zip(file, BinaryInputs.xlsbParts(table));
      case ODS ->
          zip(
              file,
              Map.of(
                  "mimetype",
                  ODS_TYPE.getBytes(UTF_8),
                  "META-INF/manifest.xml",
                  manifest(),
                  "content.xml",
                  ods(table)));
      case SPREADSHEETML -> Files.writeString(file, excelXml(table));
      case HTML ->
          Files.writeString(
              file,
              "<table>"
                  + rows(table, "<tr>", "", "</tr>", (column, value) -> "<td>" + value + "</td>")
                  + "</table>");
    }
  }

  private static String rows(
      List<List<Object>> table,
      String start,
      String between,
      String end,
      BiFunction<Integer, Object, Object> cell) {
    StringBuilder text = new StringBuilder();
    for (List<Object> row : table) {
      StringJoiner line = new StringJoiner(between, start, end);
      for (int column = 0; column < COLUMNS; column++) {
        line.add(cell.apply(column, row.get(column)).toString());
      }
      text.append(line);
    }
    return text.toString();
  }

  private static String json(List<List<Object>> table) {
    return rows(
        table,
        "{",
        ",",
        "}\n",
        (column, value) ->
            "\"field" + column + "\":" + (column % 2 == 0 ? "\"" + value + "\"" : value));
  }

  private static String excelXml(List<List<Object>> table) {
    return "<Workbook xmlns:ss='urn:schemas-microsoft-com:office:spreadsheet'><Worksheet ss:Name='Data'><Table>"
        + rows(
            table,
            "<Row>",
            "",
            "</Row>\n",
            (column, value) ->
                "<Cell><Data ss:Type='"
                    + (column % 2 == 0 ? "String" : "Number")
                    + "'>"
                    + value
                    + "</Data></Cell>")
        + "</Table></Worksheet></Workbook>";
  }

  private static byte[] ods(List<List<Object>> table) {
    String rows =
        rows(
            table,
            "<table:table-row>",
            "",
            "</table:table-row>",
            (column, value) ->
                "<table:table-cell office:value-type='"
                    + (column % 2 == 0 ? "string" : "float' office:value='" + value)
                    + "'><text:p>"
                    + value
                    + "</text:p></table:table-cell>");
    return """
        <office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" \
        xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" \
        xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:automatic-styles/>\
        <office:body><office:spreadsheet>\
        <table:table table:name="Data"><table:table-column table:number-columns-repeated="16"/>ROWS\
        </table:table></office:spreadsheet></office:body></office:document-content>"""
        .replace("ROWS", rows)
        .getBytes(UTF_8);
  }

  private static byte[] manifest() {
    return """
        <manifest:manifest xmlns:manifest="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0">
        <manifest:file-entry manifest:full-path="content.xml" manifest:media-type="text/xml"/>
        </manifest:manifest>"""
        .getBytes(UTF_8);
  }

  private static void zip(Path file, Map<String, byte[]> parts) throws IOException {
    try (OutputStream out = Files.newOutputStream(file);
        ZipOutputStream zip = new ZipOutputStream(out)) {
      for (Map.Entry<String, byte[]> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue());
      }
    }
  }
}
