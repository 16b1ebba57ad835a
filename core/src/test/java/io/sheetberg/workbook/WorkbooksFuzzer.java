package io.sheetberg.workbook;

import com.google.common.base.Throwables;
import io.sheetberg.workbook.formats.Workbooks;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;

/**
 * A Jazzer target. Any bytes give a workbook or a refusal. Bytes led by a control character from 1
 * to 7 take the place of a part of an xlsb or ods, since a mutation inside a zip would only ever
 * fail its checksum.
 */
public final class WorkbooksFuzzer {
  private static final int XLSB_WORKBOOK = 6;
  private static final int ODS_CONTENT = 7;

  private WorkbooksFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) throws IOException {
    try (TemporaryFile file = TemporaryFile.create();
        Workbook workbook =
            Workbooks.open(Files.write(file.path(), file(bytes)), ReadOptions.DEFAULT)) {
      for (Sheet sheet : workbook.sheets()) {
        sheet.read(new RowCheck());
        sheet.comments(comment -> {});
      }
    } catch (UnreadableFileException refusal) {
      // Reading past a record's end is how damage shows; a null is a slip of the reader's own.
      Throwable cause = Throwables.getRootCause(refusal);
      if (cause instanceof NullPointerException
          && cause.getStackTrace().length > 0
          && cause.getStackTrace()[0].getClassName().startsWith("io.sheetberg")) {
        throw new AssertionError("A slip passed for the file's fault", cause);
      }
    }
  }

  private static byte[] file(byte[] bytes) {
    if (bytes.length == 0 || bytes[0] < 1 || bytes[0] > ODS_CONTENT) {
      return bytes;
    }
    byte[] part = Arrays.copyOfRange(bytes, 1, bytes.length);
    if (bytes[0] == ODS_CONTENT) {
      return Bytes.zip(Map.of("content.xml", part));
    }
    Map<String, Object> parts = Sample.xlsbParts();
    parts.put("xl/" + (bytes[0] == XLSB_WORKBOOK ? "workbook" : bytes[0]) + ".bin", part);
    return Bytes.zip(parts);
  }

  /** Holds the rows to what {@link Sheet} and {@link Row} promise. */
  private static final class RowCheck implements Consumer<Row> {
    private int last = -1;

    @Override
    public void accept(Row row) {
      if (row.rowNumber() <= last) {
        throw new AssertionError("Row " + row.rowNumber() + " came after row " + last);
      }
      last = row.rowNumber();
      for (int cell = 0; cell < row.size(); cell++) {
        boolean empty = row.asText(cell).isEmpty() && row.type(cell) != CellType.UNSAVED;
        if (empty || row.column(cell) < 1 || row.column(cell) > Limits.COLUMNS.maximum()) {
          throw new AssertionError("An empty or misplaced cell in row " + last);
        }
      }
    }
  }
}
