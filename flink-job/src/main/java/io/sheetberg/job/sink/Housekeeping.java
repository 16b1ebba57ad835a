package io.sheetberg.job.sink;

import io.sheetberg.alerts.Alerts;
import io.sheetberg.contract.Config;
import io.sheetberg.health.HealthMonitor;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.upkeep.TableUpkeep;
import io.sheetberg.lake.upkeep.Upkeep;
import java.time.Clock;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the committer does between commits: alerts, {@code ingest_health} and the tables' upkeep.
 * Loading depends on none of it, so a failure is reported and tried again at the next turn.
 */
final class Housekeeping {
  private static final Logger LOG = LoggerFactory.getLogger(Housekeeping.class);
  private static final String ALERT = "send an alert";
  private static final String HEALTH = "update ingest_health";
  private static final String UPKEEP = "begin the tables' upkeep";

  private final Consumer<String> notices;
  private final Upkeep upkeep;
  private final Optional<Alerts> alerts;
  private final HealthMonitor health;
  private final Set<String> failing = new HashSet<>();

  /**
   * Takes the alerts' targets from the configuration with which the job starts.
   *
   * @param notices hears of a chore that has begun to fail
   */
  Housekeeping(
      Warehouse warehouse, Config config, Consumer<TableUpkeep> workers, Consumer<String> notices) {
    Clock clock = Clock.systemUTC();
    this.notices = notices;
    this.upkeep = new Upkeep(warehouse, clock, workers);
    this.alerts = Alerts.of(warehouse, config.alerts(), clock, notices);
    this.health =
        new HealthMonitor(warehouse, upkeep, clock, found -> alerts.ifPresent(a -> a.note(found)));
  }

  void afterCommits(Set<String> tables) {
    upkeep.afterCommits(tables);
  }

  void whenBusy(Config config) {
    attempt(HEALTH, () -> health.whenBusy(config));
    attempt(ALERT, () -> alerts.ifPresent(Alerts::whenBusy));
  }

  void whenIdle(Config config, long generation) {
    attempt(HEALTH, () -> health.whenIdle(config, generation));
    attempt(ALERT, () -> alerts.ifPresent(Alerts::whenIdle));
    attempt(UPKEEP, upkeep::whenIdle);
  }

  /**
   * The last turn of a job that ends.
   *
   * @param awaitUpkeep waits for the workers, so that the alert tells of their failures too
   */
  void atTheEnd(Config config, Runnable awaitUpkeep) {
    attempt(HEALTH, () -> health.update(config));
    attempt(UPKEEP, upkeep::whenIdle);
    awaitUpkeep.run();
    attempt(ALERT, () -> alerts.ifPresent(Alerts::send));
  }

  private void attempt(String action, Runnable chore) {
    try {
      chore.run();
      failing.remove(action);
    } catch (CancellationException stopping) {
      throw stopping;
    } catch (RuntimeException e) {
      if (!Thread.currentThread().isInterrupted() && failing.add(action)) {
        LOG.warn("Cannot {}", action, e);
        notices.accept("Cannot %s, and will try again: %s".formatted(action, e.getMessage()));
      }
    }
  }
}
