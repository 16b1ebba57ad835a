package io.sheetberg.ledger;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.values.ContainerPaths;
import java.util.Map;
import java.util.Objects;
import org.h2.mvstore.MVMap;

/** Each path's {@link DiscoveryState}, for the enumerator. For one thread. */
public final class DiscoveryStates implements AutoCloseable {
  private final DiskMaps disk = new DiskMaps();
  private final Map<String, String> states = disk.map("marks");

  /** For each file in a container that another configuration may load, the one that refused it. */
  private final MVMap<String, String> refusedMembers = disk.map("members");

  private long generation;

  /** Catches up with the warehouse. */
  public void refresh(Warehouse warehouse) {
    generation = LedgerTable.readDiscoveryStates(warehouse, generation, this::put);
  }

  /** No listing has a container's members, so the container is due when one of them is. */
  public DiscoveryState of(String path) {
    String state = states.get(path);
    if (state == null) {
      return DiscoveryState.NONE;
    }
    DiscoveryState own = DiscoveryState.parse(state);
    if (own.refusedBy().isEmpty() && !refusedMembers.isEmpty()) {
      for (String prefix : ContainerPaths.prefixes(path)) {
        String member = refusedMembers.ceilingKey(prefix);
        if (member != null && member.startsWith(prefix)) {
          return new DiscoveryState(
              own.generation(),
              own.sha256(),
              Objects.requireNonNull(refusedMembers.get(member)),
              own.token());
        }
      }
    }
    return own;
  }

  @Override
  public void close() {
    disk.close();
  }

  private void put(String path, String state) {
    states.put(path, state);
    if (!ContainerPaths.outermost(path).isEmpty()) {
      String refusedBy = DiscoveryState.parse(state).refusedBy();
      if (refusedBy.isEmpty()) {
        refusedMembers.remove(path);
      } else {
        refusedMembers.put(path, refusedBy);
      }
    }
  }
}
