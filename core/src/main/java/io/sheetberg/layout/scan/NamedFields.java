package io.sheetberg.layout.scan;

import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetLayout;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.TableHead.Column;
import io.sheetberg.layout.TableLayout;
import io.sheetberg.layout.TableLayout.Block;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The layout of JSON and Parquet, which needs no search: row 0 names the fields. */
final class NamedFields implements Consumer<Row> {
  private final LayoutListener listener;
  private final IntSummaryStatistics records = new IntSummaryStatistics();
  private @Nullable TableHead head;

  private NamedFields(LayoutListener listener) {
    this.listener = listener;
  }

  static SheetLayout run(Sheet sheet, LayoutListener listener) {
    NamedFields fields = new NamedFields(listener);
    if (!sheet.tryRead(fields)) {
      listener.restart();
      return run(sheet, listener);
    } else if (fields.head == null) {
      return SheetLayout.passedOver("the sheet is empty");
    }
    Block block = Block.of(fields.head.headerRows(), fields.records, List.of());
    return new SheetLayout(List.of(TableLayout.of(fields.head, block)), List.of(), null, null);
  }

  @Override
  public void accept(Row row) {
    if (head == null) {
      head = head(row);
      listener.table(head);
    }
    if (row.rowNumber() > 0) {
      records.accept(row.rowNumber());
      listener.record(head, row, List.of());
    }
  }

  /** A file in which every line is malformed has no names; its lines still need a column. */
  private static TableHead head(Row row) {
    boolean named = row.rowNumber() == 0 && row.size() > 0;
    IntFunction<Column> field = cell -> new Column(row.column(cell), List.of(row.asText(cell)));
    Stream<Column> fields = IntStream.range(0, row.size()).mapToObj(field);
    List<Column> columns = named ? fields.toList() : List.of(new Column(1, List.of()));
    List<Integer> header = named ? List.of(0) : List.of();
    return new TableHead(0, header, columns, null, List.of(), 0, List.of(), Map::of);
  }
}
