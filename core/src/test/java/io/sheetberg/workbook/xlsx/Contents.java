package io.sheetberg.workbook.xlsx;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.zip.ZipPackage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All that the reader makes of a file, its sheets run together. */
record Contents(
    List<Row> rows, List<CellRange> merges, List<Comment> comments, List<String> repairs) {
  static Contents of(Path file) {
    return of(XlsxWorkbook.open(ZipPackage.open(file)));
  }

  static Contents of(Workbook workbook) {
    try (workbook) {
      List<Row> rows = new ArrayList<>();
      List<CellRange> merges = new ArrayList<>();
      List<Comment> comments = new ArrayList<>();
      for (Sheet sheet : workbook.sheets()) {
        merges.addAll(sheet.read(rows::add));
        sheet.comments(comments::add);
      }
      return new Contents(rows, merges, comments, workbook.repairs());
    }
  }

  /** Each cell as, for example, {@code B2 NUMBER 1.5}. */
  List<String> cells() {
    return describe(rows);
  }

  static List<String> describe(List<Row> rows) {
    List<String> cells = new ArrayList<>();
    for (Row row : rows) {
      for (int cell = 0; cell < row.size(); cell++) {
        String address = Addresses.cell(row.rowNumber(), row.column(cell));
        cells.add(address + " " + row.type(cell) + " " + row.asText(cell));
      }
    }
    return cells;
  }
}
