package io.sheetberg.settings;

import io.sheetberg.lake.catalog.WarehouseSpec;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a job is told when it starts. Contracts may change while it runs; locations may not.
 *
 * @param configLocation the configuration file, which is watched; null if there is none
 * @param configText its content at the start, known to be valid
 * @param configCopy where the last good configuration is kept; null if only in Flink's state
 * @param interval the time between listings; null to load what is there and end
 * @param patience the time that a worker may take over a small bundle, before it counts as hung
 * @param id names the job to a {@code Progress} listener in the same process
 */
public record JobSpec(
    WarehouseSpec warehouse,
    List<ResolvedArea> areas,
    @Nullable String configLocation,
    String configText,
    @Nullable String configCopy,
    @Nullable Duration interval,
    Duration patience,
    String id)
    implements Serializable {

  public boolean isWatching() {
    return interval != null;
  }

  public JobSpec withPatience(Duration changed) {
    return new JobSpec(
        warehouse, areas, configLocation, configText, configCopy, interval, changed, id);
  }

  public JobSpec withConfigCopy(String location) {
    return new JobSpec(
        warehouse, areas, configLocation, configText, location, interval, patience, id);
  }
}
