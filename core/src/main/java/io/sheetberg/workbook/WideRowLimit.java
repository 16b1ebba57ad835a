package io.sheetberg.workbook;

import java.util.function.Consumer;

/** Refuses a sheet that is both very wide and long before it has filled the heap. */
public final class WideRowLimit implements Consumer<Row> {
  private static final int WIDE = 4_096;

  private final Consumer<Row> next;
  private long cells;

  public WideRowLimit(Consumer<Row> next) {
    this.next = next;
  }

  @Override
  public void accept(Row row) {
    if (row.size() > WIDE) {
      cells += row.size();
      Limits.WIDE_CELLS.check(cells);
    }
    next.accept(row);
  }
}
