package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/**
 * A Jazzer target. Any bytes give a workbook or a refusal. Bytes that are no zip take the place of
 * each small part in turn, since a mutation inside a zip would only ever fail its checksum.
 */
public final class PackageFuzzer {
  private static final List<String> SMALL_PARTS =
      List.of(XlsxFile.WORKBOOK, XlsxFile.WORKBOOK_LINKS, XlsxFile.STYLES, "xl/notes.xml");

  private PackageFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    if (bytes.length == 0 || bytes[0] == 'P') {
      read(bytes);
      return;
    }
    String links = XlsxFile.links("comments", "../notes.xml", "threadedComment", "../notes.xml");
    for (String part : SMALL_PARTS) {
      read(
          XlsxFile.ofRows("<row><c s='1'><v>61.5</v></c></row>")
              .with("xl/worksheets/_rels/sheet1.xml.rels", links)
              .with(part, bytes)
              .bytes());
    }
  }

  private static void read(byte[] workbook) throws IOException {
    try (TemporaryFile file = TemporaryFile.create()) {
      Contents.of(Files.write(file.path(), workbook));
    } catch (UnreadableFileException refusal) {
      if (refusal.getMessage().isBlank()) {
        throw new AssertionError("A refusal without a reason", refusal);
      }
    }
  }
}
