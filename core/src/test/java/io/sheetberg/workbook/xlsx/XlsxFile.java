package io.sheetberg.workbook.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Builds a workbook from raw XML, for tests that need a spelling or a fault that POI never writes.
 */
public final class XlsxFile {
  public static final String SHEET = "xl/worksheets/sheet1.xml";
  public static final String WORKBOOK = "xl/workbook.xml";
  public static final String WORKBOOK_LINKS = "xl/_rels/workbook.xml.rels";
  public static final String STYLES = "xl/styles.xml";
  public static final String STRINGS = "xl/sharedStrings.xml";

  private static final String LINK_TYPES =
      "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

  private final Map<String, byte[]> parts = new LinkedHashMap<>();

  private XlsxFile() {}

  /** One sheet, "Data", with these {@code row} elements. Style 1 is a date. */
  public static XlsxFile ofRows(String rows) {
    return new XlsxFile()
        .with("[Content_Types].xml", "<Types/>")
        .with("_rels/.rels", links("officeDocument", WORKBOOK))
        .withWorkbook("<sheets><sheet name='Data' sheetId='1' r:id='id0'/></sheets>")
        .with(WORKBOOK_LINKS, links("worksheet", "worksheets/sheet1.xml", "styles", "styles.xml"))
        .with(STYLES, "<styleSheet><cellXfs><xf/><xf numFmtId='14'/></cellXfs></styleSheet>")
        .with(SHEET, "<worksheet><sheetData>" + rows + "</sheetData></worksheet>");
  }

  /** A relationships part from pairs of type and target. Their ids are id0, id1 and so on. */
  public static String links(String... typesAndTargets) {
    StringBuilder xml = new StringBuilder("<Relationships>");
    for (int at = 0; at < typesAndTargets.length; at += 2) {
      xml.append("<Relationship Id='id").append(at / 2);
      xml.append("' Type='" + LINK_TYPES + "/").append(typesAndTargets[at]);
      xml.append("' Target='").append(typesAndTargets[at + 1]).append("'/>");
    }
    return xml.append("</Relationships>").toString();
  }

  public XlsxFile withWorkbook(String children) {
    return with(WORKBOOK, "<workbook xmlns:r='" + LINK_TYPES + "'>" + children + "</workbook>");
  }

  public XlsxFile with(String part, String xml) {
    return with(part, xml.getBytes(UTF_8));
  }

  public XlsxFile with(String part, byte[] bytes) {
    parts.put(part, bytes);
    return this;
  }

  public XlsxFile without(String part) {
    parts.remove(part);
    return this;
  }

  public XlsxFile renamed(String part, String name) {
    return with(name, parts.remove(part));
  }

  public byte[] bytes() {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> part : parts.entrySet()) {
        zip.putNextEntry(new ZipEntry(part.getKey()));
        zip.write(part.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  /** Writes the workbook under a new name in a folder. */
  public Path writeIn(Path folder) {
    return write(folder, bytes());
  }

  public static Path write(Path folder, byte[] bytes) {
    try {
      return Files.write(Files.createTempFile(folder, "book", ".xlsx"), bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
