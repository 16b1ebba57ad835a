package io.sheetberg.job.sink;

import io.sheetberg.alerts.Alerts;
import io.sheetberg.aws.SnsTopic;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.health.HealthMonitor;
import io.sheetberg.job.discovery.Progress;
import io.sheetberg.job.source.ConfigCache;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.upkeep.Upkeep;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.Loader;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.store.Locations;
import io.sheetberg.support.Threads;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * The thread on which the coordinator commits what is ready, and keeps the tables up in between.
 */
final class Committer implements AutoCloseable {
  /** In a backlog, a commit waits so long for further bundles. */
  private static final Duration LINGER = Duration.ofSeconds(2);

  private static final Duration IDLE = Duration.ofSeconds(5);

  /** On S3, each look at an idle warehouse is paid for. */
  private static final Duration STILL_IDLE_ON_S3 = Duration.ofMinutes(1);

  private final JobSpec job;
  private final Metrics metrics;
  private final ConfigCache configs;
  private final CommitQueue queue = new CommitQueue();
  private final ExecutorService thread = Threads.pool("coordinator", 1);
  private final Future<?> done;

  Committer(JobSpec job, Metrics metrics, Consumer<Throwable> onFailure) {
    this.job = job;
    this.metrics = metrics;
    this.configs = new ConfigCache(job);
    this.done =
        thread.submit(
            () -> {
              try {
                run();
              } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
              } catch (RuntimeException | Error e) {
                queue.end();
                if (!thread.isShutdown()) {
                  Progress.of(job).restarting(e);
                  onFailure.accept(e);
                }
                throw e;
              }
            });
  }

  void add(ReadResult result) throws InterruptedException {
    queue.add(result);
  }

  /** Waits until everything is committed. */
  void finish() {
    queue.end();
    Threads.await(done);
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }

  private void run() throws InterruptedException {
    try (Warehouse warehouse = Warehouse.open(job.warehouse());
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      Upkeep upkeep = new Upkeep(warehouse, Clock.systemUTC(), table -> table.run(warehouse));
      Optional<Alerts> alerts = alerts(warehouse);
      HealthMonitor health =
          new HealthMonitor(
              warehouse, upkeep, Clock.systemUTC(), found -> alerts.ifPresent(a -> a.note(found)));
      Config config = configs.of(job.configText());
      coordinator.load(config, List.of(), List.of());
      Duration linger = Duration.ZERO;
      Duration idle = IDLE;
      while (!queue.isExhausted()) {
        List<ReadResult> ready = queue.take(idle, linger);
        idle =
            ready.isEmpty() && Locations.isS3(job.warehouse().location()) ? STILL_IDLE_ON_S3 : IDLE;
        if (!ready.isEmpty()) {
          commit(coordinator, ready);
          config = configs.of(ready.get(0).configText());
          health.whenBusy(config);
          alerts.ifPresent(Alerts::whenBusy);
          linger = LINGER;
        }
        upkeep.afterCommits(coordinator.takeChangedTables());
        if (ready.isEmpty() && job.isWatching()) {
          // Another process may have died in the middle of a commit.
          health.whenIdle(config, coordinator.ledger().generation());
          alerts.ifPresent(Alerts::whenIdle);
          upkeep.whenIdle();
        }
      }
      if (!job.isWatching()) {
        health.update(config);
        alerts.ifPresent(Alerts::send);
        upkeep.whenIdle();
      }
    }
  }

  private Optional<Alerts> alerts(Warehouse warehouse) {
    return Optional.ofNullable(configs.of(job.configText()).alerts().topic())
        .map(arn -> new Alerts(warehouse, new SnsTopic(arn)::publish, Clock.systemUTC()));
  }

  private void commit(Coordinator coordinator, List<ReadResult> ready) {
    long start = System.currentTimeMillis();
    List<Bundle> bundles = ready.stream().map(ReadResult::bundle).toList();
    List<Event> notices = ready.stream().flatMap(result -> result.notices().stream()).toList();
    List<FileEntry> changed =
        coordinator.load(configs.of(ready.get(0).configText()), bundles, notices);
    // A file that came again with the same bytes keeps the time of its verdict.
    List<FileEntry> decided =
        changed.stream().filter(entry -> entry.latest().decidedAt() >= start).toList();
    metrics.committed(decided);
    Progress.of(job).committed(decided);
  }
}
