package io.sheetberg.bench;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;

/** Writes the table of {@link Format} in the formats that are not text. */
final class BinaryInputs {
  private static final String CONTENT_TYPES =
      """
      <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Default Extension="bin" ContentType="application/octet-stream"/>
      <Override PartName="/xl/strings.bin" ContentType="application/vnd.ms-excel.sharedStrings"/></Types>""";
  private static final String LINKS =
      """
      <Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
      <Relationship Id="a" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="sheet.bin"/>
      <Relationship Id="b" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/sharedStrings" Target="strings.bin"/>
      </Relationships>""";

  private BinaryInputs() {}

  static void xls(Path file, List<List<Object>> table) throws IOException {
    try (HSSFWorkbook workbook = new HSSFWorkbook()) {
      HSSFSheet sheet = workbook.createSheet("Data");
      for (List<Object> cells : table) {
        HSSFRow row = sheet.createRow(sheet.getPhysicalNumberOfRows());
        for (int column = 0; column < Format.COLUMNS; column++) {
          if (cells.get(column) instanceof Double amount) {
            row.createCell(column).setCellValue(amount);
          } else {
            row.createCell(column).setCellValue((String) cells.get(column));
          }
        }
      }
      workbook.write(file.toFile());
    }
  }

  static void parquet(Path file, List<List<Object>> table) throws IOException {
    StringBuilder fields = new StringBuilder();
    for (int column = 0; column < Format.COLUMNS; column += 2) {
      fields.append("optional binary field" + column + " (STRING);");
      fields.append("optional double field" + (column + 1) + ";");
    }
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .build()) {
      for (List<Object> cells : table) {
        Group record = new SimpleGroup(schema);
        for (int column = 0; column < Format.COLUMNS; column += 2) {
          record.add(column, (String) cells.get(column));
          record.add(column + 1, (Double) cells.get(column + 1));
        }
        writer.write(record);
      }
    }
  }

  /** No Java library writes xlsb. The numbers are the record ids of [MS-XLSB]. */
  static Map<String, byte[]> xlsbParts(List<List<Object>> table) {
    ByteArrayOutputStream sheet = new ByteArrayOutputStream();
    Map<Object, Integer> indexes = new LinkedHashMap<>();
    for (int row = 0; row < table.size(); row++) {
      write(sheet, 0, data().putInt(row).put(new byte[13]));
      for (int column = 0; column < Format.COLUMNS; column++) {
        Object value = table.get(row).get(column);
        if (value instanceof Double amount) {
          write(sheet, 5, data().putInt(column).putInt(0).putDouble(amount));
        } else {
          int index = indexes.computeIfAbsent(value, text -> indexes.size());
          write(sheet, 7, data().putInt(column).putInt(0).putInt(index));
        }
      }
    }
    write(sheet, 146, data());
    ByteArrayOutputStream strings = new ByteArrayOutputStream();
    indexes.keySet().forEach(text -> write(strings, 19, text(data().put((byte) 0), (String) text)));
    ByteArrayOutputStream workbook = new ByteArrayOutputStream();
    write(workbook, 156, text(text(data().putInt(0).putInt(1), "a"), "Data"));
    return Map.of(
        "[Content_Types].xml", CONTENT_TYPES.getBytes(UTF_8),
        "xl/_rels/workbook.bin.rels", LINKS.getBytes(UTF_8),
        "xl/workbook.bin", workbook.toByteArray(),
        "xl/sheet.bin", sheet.toByteArray(),
        "xl/strings.bin", strings.toByteArray());
  }

  /** One cell style, which POI cannot do without. */
  static byte[] xlsbStyles() {
    ByteArrayOutputStream styles = new ByteArrayOutputStream();
    write(styles, 617, data());
    write(styles, 47, data().put(new byte[16]));
    return styles.toByteArray();
  }

  /** Room for a record whose length fits in one byte. */
  private static ByteBuffer data() {
    return ByteBuffer.allocate(Byte.MAX_VALUE).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer text(ByteBuffer data, String text) {
    return data.putInt(text.length()).put(text.getBytes(UTF_16LE));
  }

  private static void write(ByteArrayOutputStream part, int id, ByteBuffer data) {
    if (id > Byte.MAX_VALUE) {
      part.write(id | 0x80);
      part.write(id >> 7);
    } else {
      part.write(id);
    }
    part.write(data.position());
    part.write(data.array(), data.arrayOffset(), data.position());
  }
}
