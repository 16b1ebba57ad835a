package io.sheetberg.ledger;

import io.sheetberg.lake.Warehouse;
import java.util.Map;

/** Each path's {@link Mark}, for the dispatcher. For one thread. */
public final class Marks implements AutoCloseable {
  private final DiskMaps disk = new DiskMaps();
  private final Map<String, String> marks = disk.map("marks");
  private long generation;

  /** Catches up with the warehouse. */
  public void refresh(Warehouse warehouse) {
    generation = LedgerTable.readMarks(warehouse, generation, marks::put);
  }

  public Mark of(String path) {
    String mark = marks.get(path);
    return mark == null ? Mark.NONE : Mark.parse(mark);
  }

  @Override
  public void close() {
    disk.close();
  }
}
