package io.sheetberg.job.discovery;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Longs;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.support.Threads;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Discovery} on a thread of its own: for ever, or until what was there has been read.
 */
public final class DiscoveryLoop implements AutoCloseable {
  /** How long a job that is to end waits for a file that keeps changing. */
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(60);

  /** Between listings, the configuration and the files in flight are looked at this often. */
  private static final Duration RECHECK_INTERVAL = Duration.ofSeconds(5);

  private final JobSpec job;
  private final Listener listener;
  private final ExecutorService thread = Threads.pool("discovery", 1);
  private volatile @Nullable Discovery discovery;
  private int roundsRead;

  /** Called on the discovery thread. */
  public interface Listener {
    void found(Discovery.Round round);

    void finished();

    void failed(Throwable failure);
  }

  public DiscoveryLoop(JobSpec job, String configText, Listener listener) {
    this.job = job;
    this.listener = listener;
    thread.execute(() -> run(configText));
  }

  public void release(Collection<String> paths) {
    Discovery running = discovery;
    if (running != null) {
      running.release(paths);
    }
  }

  /** Says that the files of so many rounds have all been read. */
  public synchronized void allRead(int rounds) {
    roundsRead = rounds;
    notifyAll();
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }

  private void run(String configText) {
    try (Discovery opened = new Discovery(job, configText)) {
      discovery = opened;
      if (job.interval() == null) {
        drain(opened);
      } else {
        watch(opened, job.interval());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (RuntimeException | Error e) {
      if (!thread.isShutdown()) {
        Progress.of(job).restarting(e);
        listener.failed(e);
      }
    }
  }

  private void watch(Discovery files, Duration interval) throws InterruptedException {
    try (EventQueueListener hints = new EventQueueListener(job.areas())) {
      while (true) {
        Stopwatch listing = Stopwatch.createStarted();
        Discovery.Round round = files.look(path -> true);
        // A large area is listed at most half of the time.
        long pause =
            Longs.max(interval.toMillis(), listing.elapsed().toMillis(), files.pauseMillis());
        follow(files, round, hints, pause);
      }
    }
  }

  /** Reports a listing, and then what the hints bring until the next is due. */
  private void follow(
      Discovery files, Discovery.Round listed, EventQueueListener hints, long millis)
      throws InterruptedException {
    Stopwatch pause = Stopwatch.createStarted();
    Discovery.Round round = listed;
    while (true) {
      listener.found(round);
      long left = millis - pause.elapsed().toMillis();
      Set<String> hinted =
          hints.take(Longs.min(left, round.settlesIn(), RECHECK_INTERVAL.toMillis()));
      if (pause.elapsed().toMillis() >= millis) {
        return;
      }
      round = files.lookAt(hinted);
    }
  }

  /**
   * Files that appear after the first listing are for the next run; those in it are read once they
   * have stopped changing.
   */
  private void drain(Discovery files) throws InterruptedException {
    Discovery.Round round = files.look(path -> true);
    Set<String> paths = new HashSet<>(round.waiting());
    round.due().forEach(task -> paths.add(task.path()));
    long deadline = Long.MAX_VALUE;
    for (int rounds = 1; ; rounds++) {
      listener.found(round);
      awaitRead(rounds);
      deadline = Math.min(deadline, System.currentTimeMillis() + LONGEST_WAIT.toMillis());
      if (round.due().isEmpty() && round.waiting().isEmpty()) {
        break;
      }
      if (System.currentTimeMillis() > deadline) {
        round
            .waiting()
            .forEach(
                path ->
                    Progress.of(job)
                        .notice(path + " is still being written, and is left for the next run."));
        break;
      }
      Thread.sleep(round.due().isEmpty() ? round.settlesIn() : 0);
      round = files.look(paths::contains);
    }
    listener.finished();
  }

  private synchronized void awaitRead(int rounds) throws InterruptedException {
    while (roundsRead < rounds) {
      wait();
    }
  }
}
