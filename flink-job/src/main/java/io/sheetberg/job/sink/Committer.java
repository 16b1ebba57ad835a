package io.sheetberg.job.sink;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.health.LateFileWatch;
import io.sheetberg.job.discovery.Progress;
import io.sheetberg.job.source.Assignment.Sequel;
import io.sheetberg.job.source.CommitterLink;
import io.sheetberg.job.source.ConfigCache;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.job.source.Ticket;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.CrashCounter;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.store.Locations;
import io.sheetberg.support.Threads;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;

/**
 * The thread on which the coordinator decides and commits what is ready. It reads no source file
 * and compacts no table itself, but orders that from the workers.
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
  private final CommitterLink link;
  private final WorkOrders orders;
  private final ReorderBuffer reorderBuffer = new ReorderBuffer();
  private final CommitQueue queue = new CommitQueue();
  private final ExecutorService thread = Threads.pool("coordinator", 1);

  private Config config;

  Committer(JobSpec job, Metrics metrics, Consumer<Throwable> onFailure) {
    this.job = job;
    this.metrics = metrics;
    this.configs = new ConfigCache(job);
    this.config = configs.of(job.configText());
    this.link = new CommitterLink(job);
    this.orders = new WorkOrders(link);
    thread.execute(
        () -> {
          try {
            run();
            link.finished();
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          } catch (RuntimeException | Error e) {
            if (!thread.isShutdown()) {
              Progress.of(job).restarting(e);
              onFailure.accept(e);
            }
          }
        });
  }

  /** Takes a worker's result, on Flink's thread. */
  void add(ReadResult result) {
    if (result.ticket().lane() == Ticket.Lane.REQUESTED) {
      orders.complete(result);
    } else {
      reorderBuffer.offer(result).forEach(queue::add);
    }
  }

  @Override
  public void close() {
    link.close();
    Threads.stop(thread);
  }

  private void run() throws InterruptedException {
    try (Warehouse warehouse = Warehouse.open(job.warehouse())) {
      CrashCounter crashCounts = CrashCounter.read(warehouse.store());
      ArchiveReads workers = new RemoteArchiveReads(orders, crashCounts, configs);
      try (Coordinator coordinator = new Coordinator(warehouse, workers);
          ReplayService replays = new ReplayService(job)) {
        replays.start(warehouse, workers, configs);
        run(warehouse, coordinator, new RemoteUpkeep(orders, crashCounts));
      }
    }
  }

  private void run(Warehouse warehouse, Coordinator coordinator, RemoteUpkeep upkeepWorkers)
      throws InterruptedException {
    Housekeeping housekeeping =
        new Housekeeping(warehouse, config, upkeepWorkers, Progress.of(job)::notice);
    coordinator.ledger();
    LateFileWatch lateFiles =
        new LateFileWatch(warehouse, coordinator, Clock.systemUTC(), metrics::late);
    Duration linger = Duration.ZERO;
    Duration idle = IDLE;
    // A job that ends has at least one turn, for the files of a commit that was undone.
    do {
      List<ReadResult> ready = queue.take(idle, linger);
      boolean isIdle = ready.stream().allMatch(result -> result.sequel() == Sequel.CAUGHT_UP);
      idle = isIdle && Locations.isS3(job.warehouse().location()) ? STILL_IDLE_ON_S3 : IDLE;
      // With no results, this still ends a commit that another process has died in.
      commit(coordinator, ready, upkeepWorkers.takeFailures());
      // Only once every file in the landing area is decided can one be called late.
      if (isIdle && !ready.isEmpty()) {
        lateFiles.check(config);
      }
      housekeeping.afterCommits(coordinator.takeChangedTables());
      if (!isIdle) {
        housekeeping.whenBusy(config);
        linger = LINGER;
      } else if (job.isWatching()) {
        housekeeping.whenIdle(config, coordinator.ledger().generation());
      }
    } while (!queue.isExhausted());
    lateFiles.check(config);
    housekeeping.atTheEnd(
        config,
        () -> {
          upkeepWorkers.awaitAll();
          commit(coordinator, List.of(), upkeepWorkers.takeFailures());
        });
  }

  private void commit(Coordinator coordinator, List<ReadResult> ready, List<Event> failures) {
    long start = System.currentTimeMillis();
    failures.forEach(failure -> Progress.of(job).notice(failure.message()));
    List<Event> notices = new ArrayList<>(failures);
    for (ReadResult result : ready) {
      config = configs.of(result.configText());
      notices.addAll(result.notices());
    }
    List<Bundle> bundles = ready.stream().map(ReadResult::bundle).toList();
    List<FileEntry> changed = coordinator.load(config, bundles, notices);
    // A file that came again with the same bytes keeps the time of its verdict.
    List<FileEntry> decided =
        changed.stream().filter(entry -> entry.latest().decidedAt() >= start).toList();
    metrics.committed(decided);
    Progress.of(job).committed(decided);
    if (!ready.isEmpty()) {
      link.committed(ready);
    }
  }
}
