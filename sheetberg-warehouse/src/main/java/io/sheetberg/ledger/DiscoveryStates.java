package io.sheetberg.ledger;

import io.sheetberg.lake.catalog.Warehouse;
import java.util.Map;

/** Each path's {@link DiscoveryState}, for the enumerator. For one thread. */
public final class DiscoveryStates implements AutoCloseable {
  private final DiskMaps disk = new DiskMaps();
  private final Map<String, String> states = disk.map("marks");
  private long generation;

  /** Catches up with the warehouse. */
  public void refresh(Warehouse warehouse) {
    generation = LedgerTable.readDiscoveryStates(warehouse, generation, states::put);
  }

  public DiscoveryState of(String path) {
    String state = states.get(path);
    return state == null ? DiscoveryState.NONE : DiscoveryState.parse(state);
  }

  @Override
  public void close() {
    disk.close();
  }
}
