package io.sheetberg.ledger;

import io.sheetberg.lake.catalog.Warehouse;
import java.util.Map;

/** Each path's {@link DiscoveryState}, for the dispatcher. For one thread. */
public final class DiscoveryStates implements AutoCloseable {
  private final DiskMaps disk = new DiskMaps();
  private final Map<String, String> marks = disk.map("marks");
  private long generation;

  /** Catches up with the warehouse. */
  public void refresh(Warehouse warehouse) {
    generation = LedgerTable.readMarks(warehouse, generation, marks::put);
  }

  public DiscoveryState of(String path) {
    String mark = marks.get(path);
    return mark == null ? DiscoveryState.NONE : DiscoveryState.parse(mark);
  }

  @Override
  public void close() {
    disk.close();
  }
}
