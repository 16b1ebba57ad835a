package io.sheetberg.lake.upkeep;

import io.sheetberg.lake.catalog.Warehouse;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Says when each table is due for its {@link TableUpkeep}. For one thread. */
public final class Upkeep {
  private static final String LAST_FULL_RUN_KEY = Warehouse.OWN_FILES + "upkeep";
  private static final Duration FULL_RUN_INTERVAL = Duration.ofDays(1);

  /** A job that is never idle still maintains a table after so many commits to it. */
  private static final int MOST_COMMITS_BETWEEN = 50;

  private final Warehouse warehouse;
  private final Clock clock;
  private final Consumer<TableUpkeep> worker;
  private final Map<String, Integer> commits = new HashMap<>();
  private Instant nextFullRun = Instant.MIN;

  /** Hands the upkeep that is due to a worker. */
  public Upkeep(Warehouse warehouse, Clock clock, Consumer<TableUpkeep> worker) {
    this.warehouse = warehouse;
    this.clock = clock;
    this.worker = worker;
  }

  /** Counts commits to tables, and maintains those that have had many. */
  public void afterCommits(Collection<String> tables) {
    for (String table : tables) {
      if (commits.merge(table, 1, Integer::sum) >= MOST_COMMITS_BETWEEN) {
        maintain(table, false);
      }
    }
  }

  /** Maintains the tables that have changed, and once a day all of them. */
  public void whenIdle() {
    if (isFullRunDue()) {
      warehouse.tableNames().forEach(table -> maintain(table, true));
      recordFullRun();
    }
    Set.copyOf(commits.keySet()).forEach(table -> maintain(table, false));
  }

  private boolean isFullRunDue() {
    if (clock.instant().isBefore(nextFullRun)) {
      return false;
    }
    warehouse
        .store()
        .readText(LAST_FULL_RUN_KEY)
        .map(Instant::parse)
        .ifPresentOrElse(last -> nextFullRun = last.plus(FULL_RUN_INTERVAL), this::recordFullRun);
    return !clock.instant().isBefore(nextFullRun);
  }

  private void recordFullRun() {
    Instant now = clock.instant();
    warehouse.store().writeText(LAST_FULL_RUN_KEY, now.toString());
    nextFullRun = now.plus(FULL_RUN_INTERVAL);
  }

  private void maintain(String table, boolean removesOrphans) {
    commits.remove(table);
    worker.accept(new TableUpkeep(table, removesOrphans, clock.millis()));
  }
}
