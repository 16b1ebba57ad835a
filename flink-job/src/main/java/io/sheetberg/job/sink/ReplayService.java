package io.sheetberg.job.sink;

import io.sheetberg.job.source.ConfigCache;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.replay.ReplayRequest;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.store.Locations;
import io.sheetberg.support.Threads;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Does the replays that commands ask of the job, on a thread of its own so that new files go on.
 */
final class ReplayService implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ReplayService.class);
  private static final Duration PAUSE = Duration.ofSeconds(1);

  /** On S3, each look is paid for. */
  private static final Duration PAUSE_ON_S3 = Duration.ofMinutes(1);

  private final JobSpec job;
  private final ExecutorService thread = Threads.pool("replay", 1);

  ReplayService(JobSpec job) {
    this.job = job;
  }

  /** A job that ends takes no replays. */
  void start(Warehouse warehouse, ArchiveReads workers, ConfigCache configs) {
    Duration pause = Locations.isS3(job.warehouse().location()) ? PAUSE_ON_S3 : PAUSE;
    if (job.isWatching()) {
      thread.execute(() -> run(pause, () -> ReplayRequest.serve(warehouse, workers, configs::of)));
    }
  }

  @Override
  public void close() {
    Threads.stop(thread);
  }

  private void run(Duration pause, Runnable serve) {
    while (!thread.isShutdown()) {
      try {
        Thread.sleep(pause.toMillis());
        serve.run();
      } catch (InterruptedException | CancellationException stopping) {
        return;
      } catch (RuntimeException e) {
        LOG.warn("Cannot do the replays that wait, and will try again", e);
      }
    }
  }
}
