package io.sheetberg.health;

import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.upkeep.Upkeep;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.Consumer;

/**
 * Keeps a running job's view of the warehouse, and {@code ingest_health}, up to date. That reads
 * the whole ledger, so it is done between loads, and rests in proportion to the time it takes. For
 * one thread.
 */
public final class HealthMonitor {
  /** It rests for this many times the length of its last update. */
  private static final int REST = 20;

  /** A file becomes late without any commit. */
  private static final Duration LONGEST_UNCHECKED = Duration.ofHours(1);

  /** A job that is never idle still updates the table so often. */
  private static final Duration WHILE_BUSY = Duration.ofMinutes(5);

  private final Warehouse warehouse;
  private final Upkeep upkeep;
  private final InstantSource clock;
  private final Consumer<List<Caution>> listener;
  private long generationSeen = -1;
  private String configFingerprint = "";
  private Instant updatedAt;
  private Instant restsUntil = Instant.MIN;

  /**
   * @param listener takes the cautions that each update finds
   */
  public HealthMonitor(
      Warehouse warehouse, Upkeep upkeep, InstantSource clock, Consumer<List<Caution>> listener) {
    this.listener = listener;
    this.warehouse = warehouse;
    this.upkeep = upkeep;
    this.clock = clock;
    this.updatedAt = clock.instant();
  }

  public void whenBusy(Config config) {
    Instant now = clock.instant();
    if (now.isAfter(updatedAt.plus(WHILE_BUSY)) && now.isAfter(restsUntil)) {
      update(config);
    }
  }

  /** Updates what is out of date, unless it is resting. */
  public void whenIdle(Config config, long generation) {
    boolean isCurrent =
        generationSeen == generation
            && configFingerprint.equals(config.fingerprint())
            && clock.instant().isBefore(updatedAt.plus(LONGEST_UNCHECKED));
    if (!isCurrent && !clock.instant().isBefore(restsUntil)) {
      update(config);
    }
  }

  public void update(Config config) {
    Instant start = clock.instant();
    WarehouseStatus status = WarehouseStatus.read(warehouse, config);
    listener.accept(status.cautions());
    if (HealthTable.update(warehouse, status)) {
      upkeep.afterCommits(List.of(HealthTable.NAME));
    }
    generationSeen = status.generation();
    configFingerprint = config.fingerprint();
    updatedAt = clock.instant();
    restsUntil = updatedAt.plus(Duration.between(start, updatedAt).multipliedBy(REST));
  }
}
