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
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** One table of texts and amounts, made from a fixed seed, in each format. */
enum Format {
  CSV("csv"),
  CSV_1252("csv"),
  JSON("json"),
  JSONL("jsonl"),
  PARQUET("parquet"),
  XLS("xls"),
  XLSB("xlsb"),
  ODS("ods"),
  SPREADSHEETML("xml"),
  HTML("html");

  static final int COLUMNS = 16;
  static final Charset WESTERN = Charset.forName("windows-1252");

  /** About the most that xls holds. */
  static final int ROWS = 65_000;

  /** The peer's time grows with the square of the rows. */
  private static final int ODS_ROWS = 4_000;

  private static final String ODS_TYPE = "application/vnd.oasis.opendocument.spreadsheet";

  private final String extension;

  Format(String extension) {
    this.extension = extension;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The table alone, as the peers take it. */
  Path file() throws IOException {
    return Inputs.cached(label(), file -> write(file, table(this == ODS ? ODS_ROWS : ROWS)));
  }

  /** The table under the names that JSON and Parquet give its columns. */
  Path headedFile() throws IOException {
    return Inputs.cached(
        "headed_" + label() + "." + extension,
        file -> {
          List<List<Object>> table = table(ROWS);
          if (this != JSON && this != JSONL && this != PARQUET) {
            table.add(0, IntStream.range(0, COLUMNS).<Object>mapToObj(at -> "field" + at).toList());
          }
          write(file, table);
        });
  }

  static String contractColumns() {
    return IntStream.range(0, COLUMNS)
        .mapToObj(at -> "field" + at + (at % 2 == 0 ? ": string" : ": double"))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  /** Even columns hold strings and odd ones doubles. */
  private static List<List<Object>> table(int rows) {
    Random random = new Random(Inputs.SEED);
    List<List<Object>> table = new ArrayList<>();
    for (int row = 0; row < rows; row++) {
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
                    + (value instanceof String ? "String" : "Number")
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
                    + (value instanceof String ? "string" : "float' office:value='" + value)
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
