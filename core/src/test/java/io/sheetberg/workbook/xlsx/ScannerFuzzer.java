package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.NumberFormat;
import io.sheetberg.workbook.Repairs;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.SharedStrings;
import io.sheetberg.workbook.UnreadableFileException;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A Jazzer target. Any bytes, taken as shared strings and as a worksheet, give rising rows or a
 * refusal, and the same ones wherever the scanner's window happens to end.
 */
public final class ScannerFuzzer {
  private static final CellFormat[] FORMATS =
      IntStream.of(0, 14, 20, 22, 46)
          .mapToObj(id -> CellFormat.of(CellStyle.PLAIN, NumberFormat.builtIn(id)))
          .toArray(CellFormat[]::new);

  private ScannerFuzzer() {}

  public static void fuzzerTestOneInput(byte[] part) {
    List<String> whole = outcome(part, Integer.MAX_VALUE);
    List<String> inPieces = outcome(part, 1 + part.length % 7);
    if (!whole.equals(inPieces)) {
      throw new AssertionError(whole + " differs from " + inPieces);
    }
  }

  private static List<String> outcome(byte[] part, int bytesPerRead) {
    try (SharedStrings strings = new SharedStrings()) {
      RichText.readTable(scanner(part, bytesPerRead), strings);
      CellContext context =
          new CellContext(strings, FORMATS, false, DateSystem.FROM_1900, false, new Repairs());
      List<Row> rows = new ArrayList<>();
      XlsxSheet.scan(scanner(part, bytesPerRead), "Data", context, rows::add);
      return Contents.describe(rows);
    } catch (UnreadableFileException refusal) {
      return List.of("refused");
    }
  }

  private static XmlScanner scanner(byte[] part, int bytesPerRead) {
    ByteArrayInputStream in =
        new ByteArrayInputStream(part) {
          @Override
          public synchronized int read(byte[] bytes, int offset, int length) {
            return super.read(bytes, offset, Math.min(length, bytesPerRead));
          }
        };
    return new XmlScanner(in, "part", new Repairs());
  }
}
