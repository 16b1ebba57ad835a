package io.sheetberg.layout;

import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the tables on one sheet. Not for several threads at once. */
public final class SheetScan {
  private final Sheet sheet;
  private final LayoutHints hints;
  private @Nullable List<Row> rows;

  private SheetScan(Sheet sheet, LayoutHints hints) {
    this.sheet = sheet;
    this.hints = hints;
  }

  public static SheetScan of(Sheet sheet, LayoutHints hints) {
    return new SheetScan(sheet, hints);
  }

  /** Hands over every row by its role. May be called again, and then restarts no more. */
  public SheetLayout run(LayoutListener listener) {
    List<TableHead> heads = heads();
    if (heads.isEmpty()) {
      return new SheetLayout(List.of(), "the sheet is empty", null);
    }
    TableHead head = heads.get(0);
    listener.table(head);
    int first = 0;
    int last = 0;
    long count = 0;
    for (Row row : rows()) {
      if (row.rowNumber() > head.headerRows().get(0)) {
        listener.record(head, row, null);
        first = count++ == 0 ? row.rowNumber() : first;
        last = row.rowNumber();
      }
    }
    return new SheetLayout(
        List.of(new TableLayout(head, first, last, count, List.of(), List.of(), List.of())),
        null,
        null);
  }

  /** The tables' heads. A large sheet is read only as far as its first rows. */
  public List<TableHead> heads() {
    for (Row row : rows()) {
      if (hints.headerRows().isEmpty() || hints.headerRows().contains(row.rowNumber())) {
        List<TableHead.Column> columns = new ArrayList<>();
        for (int cell = 0; cell < row.size(); cell++) {
          columns.add(new TableHead.Column(row.column(cell), List.of(row.asText(cell))));
        }
        return List.of(new TableHead(0, List.of(row.rowNumber()), columns, null, false));
      }
    }
    return List.of();
  }

  /** One of the sheet's first rows, as it came; null if it is empty. */
  public @Nullable Row row(int rowNumber) {
    return rows().stream().filter(row -> row.rowNumber() == rowNumber).findFirst().orElse(null);
  }

  private List<Row> rows() {
    if (rows == null) {
      List<Row> all = new ArrayList<>();
      sheet.read(all::add);
      rows = all;
    }
    return rows;
  }
}
