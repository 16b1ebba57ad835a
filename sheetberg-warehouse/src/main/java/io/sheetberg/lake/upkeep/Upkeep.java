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
 * Keeps the warehouse's own tables quick to read: compaction, snapshot expiry and orphan files. A
 * table's properties see to old metadata files. It runs between generations, and where there is
 * nothing to do it commits nothing.
 */
public final class Upkeep {
  private static final Logger LOG = LoggerFactory.getLogger(Upkeep.class);
  private static final String ROUND_KEY = Warehouse.OWN_FILES + "upkeep";
  private static final Duration ROUND = Duration.ofDays(1);
  private static final Duration HISTORY = Duration.ofDays(5);

  /** No snapshot expires sooner after it was replaced, so that running queries keep their files. */
  private static final Duration QUERY_TIME = Duration.ofHours(1);

  private static final int MOST_SNAPSHOTS = 100;

  /** A job that is never idle still tends a table after so many commits to it. */
  private static final int MOST_COMMITS_BETWEEN = 50;

  private final Warehouse warehouse;
  private final Clock clock;
  private final Map<String, Integer> commits = new HashMap<>();
  private Instant nextRound = Instant.MIN;

  public Upkeep(Warehouse warehouse, Clock clock) {
    this.warehouse = warehouse;
    this.clock = clock;
  }

  /** Notes commits to tables, and tends those that have had many. */
  public void afterCommits(Collection<String> tables) {
    for (String table : tables) {
      if (commits.merge(table, 1, Integer::sum) >= MOST_COMMITS_BETWEEN) {
        tend(table);
      }
    }
  }

  /** Tends the tables that have changed, and once a day all of them. */
  public void whenIdle() {
    Set.copyOf(commits.keySet()).forEach(this::tend);
    if (isRoundDue()) {
      for (String name : warehouse.tableNames()) {
        tend(name);
        warehouse
            .table(name)
            .filter(warehouse::owns)
            .ifPresent(table -> OrphanCleaner.remove(warehouse, table, clock.instant()));
      }
      noteRound();
    }
  }

  private boolean isRoundDue() {
    if (clock.instant().isBefore(nextRound)) {
      return false;
    }
    warehouse
        .store()
        .read(ROUND_KEY)
        .map(bytes -> Instant.parse(new String(bytes, StandardCharsets.UTF_8)))
        .ifPresentOrElse(last -> nextRound = last.plus(ROUND), this::noteRound);
    return !clock.instant().isBefore(nextRound);
  }

  private void noteRound() {
    Instant now = clock.instant();
    warehouse.store().write(ROUND_KEY, now.toString().getBytes(StandardCharsets.UTF_8));
    nextRound = now.plus(ROUND);
  }

  private void tend(String name) {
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
    // Twice the number are let gather, so that expiry does not follow every commit.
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
