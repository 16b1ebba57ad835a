package io.sheetberg.lake.upkeep;

import com.google.common.collect.Streams;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.PropertyUtil;

/** Removes a table's old snapshots, within what its {@code history.expire.*} properties ask. */
final class SnapshotExpiry {
  private static final Duration HISTORY = Duration.ofDays(5);

  /** No snapshot expires sooner after it was replaced, so that running queries keep their files. */
  private static final Duration QUERY_TIME = Duration.ofHours(1);

  private static final int MOST_SNAPSHOTS = 100;

  private SnapshotExpiry() {}

  static void run(Table table, Instant now) {
    List<Snapshot> newestFirst =
        Streams.stream(table.snapshots())
            .sorted(Comparator.comparingLong(Snapshot::sequenceNumber).reversed())
            .toList();
    Map<String, String> properties = table.properties();
    long history =
        PropertyUtil.propertyAsLong(
            properties, TableProperties.MAX_SNAPSHOT_AGE_MS, HISTORY.toMillis());
    int fewest = PropertyUtil.propertyAsInt(properties, TableProperties.MIN_SNAPSHOTS_TO_KEEP, 1);
    // Wait for twice the number that is kept, so that expiry does not follow every commit.
    boolean isCut =
        !properties.containsKey(TableProperties.MAX_SNAPSHOT_AGE_MS)
            && newestFirst.size() > 2L * Math.max(MOST_SNAPSHOTS, fewest);
    for (int kept = Math.max(1, fewest); kept < newestFirst.size(); kept++) {
      long replacedAt = newestFirst.get(kept - 1).timestampMillis();
      long age = Math.max(isCut && kept >= MOST_SNAPSHOTS ? 0 : history, QUERY_TIME.toMillis());
      if (replacedAt < now.toEpochMilli() - age) {
        table.expireSnapshots().expireOlderThan(replacedAt).retainLast(kept).commit();
        return;
      }
    }
  }
}
