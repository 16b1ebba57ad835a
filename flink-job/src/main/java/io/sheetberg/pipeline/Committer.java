package io.sheetberg.pipeline;

import io.sheetberg.conform.Event;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.Threads;
import io.sheetberg.lake.Upkeep;
import io.sheetberg.lake.Warehouse;
import io.sheetberg.landing.Configs;
import io.sheetberg.landing.Handover;
import io.sheetberg.landing.JobSpec;
import io.sheetberg.landing.Progress;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.Loader;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/**
 * The thread on which the coordinator commits what is ready, and keeps the tables up in between.
 */
final class Committer implements AutoCloseable {
  /** In a backlog, a commit waits so long for further bundles. */
  private static final Duration COMPANY = Duration.ofSeconds(2);

  private static final Duration IDLE = Duration.ofSeconds(5);

  private final JobSpec job;
  private final Configs configs;
  private final CommitQueue queue = new CommitQueue();
  private final ExecutorService thread = Threads.pool("coordinator", 1);
  private final Future<?> done;

  Committer(JobSpec job, Consumer<Throwable> onFailure) {
    this.job = job;
    this.configs = new Configs(job);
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

  void add(Handover handover) throws InterruptedException {
    queue.add(handover);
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
      Upkeep upkeep = new Upkeep(warehouse, Clock.systemUTC());
      coordinator.ledger();
      Duration company = Duration.ZERO;
      while (!queue.isExhausted()) {
        List<Handover> ready = queue.take(IDLE, company);
        if (!ready.isEmpty()) {
          commit(coordinator, ready);
          company = COMPANY;
        }
        upkeep.afterCommits(coordinator.takeChangedTables());
        if (ready.isEmpty() && job.isWatching()) {
          // Another process may have died in the middle of a commit.
          coordinator.ledger();
          upkeep.whenIdle();
        }
      }
      if (!job.isWatching()) {
        upkeep.whenIdle();
      }
    }
  }

  private void commit(Coordinator coordinator, List<Handover> ready) {
    List<Bundle> bundles = ready.stream().map(Handover::bundle).toList();
    List<Event> notices = ready.stream().flatMap(handover -> handover.notices().stream()).toList();
    List<FileEntry> changed =
        coordinator.load(configs.of(ready.get(0).configText()), bundles, notices);
    Progress.of(job).committed(changed);
  }
}
