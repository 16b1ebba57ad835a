package io.sheetberg.lake.upkeep;

import com.google.common.collect.Streams;
import io.sheetberg.lake.catalog.Warehouse;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the warehouse's own tables quick to read: compaction, snapshot expiry and orphan files.
 * Iceberg itself removes old metadata files, as the tables' properties ask. It runs between
 * generations, and where there is nothing to do it commits nothing.
 */
public final class Upkeep {
  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
  private static final String LAST_FULL_RUN_KEY = Warehouse.OWN_FILES + "upkeep";
  private static final Duration FULL_RUN_INTERVAL = Duration.ofDays(1);
  private static final Duration HISTORY = Duration.ofDays(5);

  /** No snapshot expires sooner after it was replaced, so that running queries keep their files. */
  private static final Duration QUERY_TIME = Duration.ofHours(1);

  private static final int MOST_SNAPSHOTS = 100;

  /** A job that is never idle still maintains a table after so many commits to it. */
  private static final int MOST_COMMITS_BETWEEN = 50;

  private final Warehouse warehouse;
  private final Clock clock;
  private final Map<String, Integer> commits = new HashMap<>();
  private Instant nextFullRun = Instant.MIN;

  public Upkeep(Warehouse warehouse, Clock clock) {
    this.warehouse = warehouse;
    this.clock = clock;
  }

  /** Counts commits to tables, and maintains those that have had many. */
  public void afterCommits(Collection<String> tables) {
    for (String table : tables) {
      if (commits.merge(table, 1, Integer::sum) >= MOST_COMMITS_BETWEEN) {
        maintain(table);
      }
    }
  }

  /** Maintains the tables that have changed, and once a day all of them. */
  public void whenIdle() {
    Set.copyOf(commits.keySet()).forEach(this::maintain);
    if (isFullRunDue()) {
      for (String name : warehouse.tableNames()) {
        maintain(name);
        warehouse
            .table(name)
            .filter(warehouse::owns)
            .ifPresent(table -> OrphanCleaner.remove(warehouse, table, clock.instant()));
      }
      recordFullRun();
    }
  }

  private boolean isFullRunDue() {
    if (clock.instant().isBefore(nextFullRun)) {
      return false;
    }
    warehouse
        .store()
        .read(LAST_FULL_RUN_KEY)
        .map(bytes -> Instant.parse(new String(bytes, StandardCharsets.UTF_8)))
        .ifPresentOrElse(last -> nextFullRun = last.plus(FULL_RUN_INTERVAL), this::recordFullRun);
    return !clock.instant().isBefore(nextFullRun);
  }

  private void recordFullRun() {
    Instant now = clock.instant();
    warehouse.store().write(LAST_FULL_RUN_KEY, now.toString().getBytes(StandardCharsets.UTF_8));
    nextFullRun = now.plus(FULL_RUN_INTERVAL);
  }

  private void maintain(String name) {
    commits.remove(name);
    try {
      warehouse.table(name).filter(warehouse::owns).ifPresent(Compaction::run);
      warehouse.table(name).filter(warehouse::owns).ifPresent(this::expire);
    } catch (CommitFailedException e) {
      LOG.info("Table {} changed during its upkeep, which waits for the next time", name, e);
    }
  }

  private void expire(Table table) {
    List<Snapshot> newestFirst =
        Streams.stream(table.snapshots())
            .sorted(Comparator.comparingLong(Snapshot::timestampMillis).reversed())
            .toList();
    long now = clock.millis();
    // Wait for twice the number that is kept, so that expiry does not follow every commit.
    int most = newestFirst.size() > 2 * MOST_SNAPSHOTS ? MOST_SNAPSHOTS : Integer.MAX_VALUE;
    for (int kept = 1; kept < newestFirst.size(); kept++) {
      long replacedAt = newestFirst.get(kept - 1).timestampMillis();
      if (replacedAt < now - (kept >= most ? QUERY_TIME : HISTORY).toMillis()) {
        table.expireSnapshots().expireOlderThan(replacedAt).retainLast(kept).commit();
        return;
      }
    }
  }
}
