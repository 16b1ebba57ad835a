package io.sheetberg.layout.scan;

import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableHead.Column;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The layout of JSON and Parquet, which needs no search: row 0 names the fields. */
final class NamedFields implements Consumer<Row> {
  /** A file in which every line is malformed has no names; its lines still need a column. */
  private static final List<Column> UNNAMED = List.of(new Column(1, List.of()));

  private final LayoutListener listener;
  private @Nullable TableHead head;
  private int firstRow;
  private int lastRow;
  private long records;

  private NamedFields(LayoutListener listener) {
    this.listener = listener;
  }

  static SheetLayout run(Sheet sheet, LayoutListener listener) {
    NamedFields fields = new NamedFields(listener);
    if (!sheet.tryRead(fields)) {
      listener.restart();
      return run(sheet, listener);
    }
    if (fields.head == null) {
      return SheetLayout.passedOver("the sheet is empty");
    }
    TableLayout table =
        TableLayout.of(fields.head, fields.firstRow, fields.lastRow, fields.records);
    return new SheetLayout(List.of(table), List.of(), null, null);
  }

  @Override
  public void accept(Row row) {
    if (head == null) {
      head = head(row);
      listener.table(head);
    }
    if (row.rowNumber() > 0) {
      firstRow = records++ == 0 ? row.rowNumber() : firstRow;
      lastRow = row.rowNumber();
      listener.record(head, row, List.of());
    }
  }

  private static TableHead head(Row row) {
    boolean named = row.rowNumber() == 0 && row.size() > 0;
    IntFunction<Column> field = cell -> new Column(row.column(cell), List.of(row.asText(cell)));
    List<Column> columns =
        named ? IntStream.range(0, row.size()).mapToObj(field).toList() : UNNAMED;
    List<Integer> header = named ? List.of(0) : List.of();
    return new TableHead(0, header, columns, null, List.of(), 0, List.of(), Map::of);
  }
}
