package io.sheetberg.job.sink;

import io.sheetberg.job.source.Assignment.Sequel;
import io.sheetberg.job.source.ReadResult;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Results that are next in ticket order, on their way from Flink's thread to the committer's.
 * Adding never waits: the enumerator bounds how many there can be.
 */
final class CommitQueue {
  /** The most results in one commit. */
  static final int MOST_TOGETHER = 32;

  private final Deque<ReadResult> waiting = new ArrayDeque<>();
  private boolean isEnded;

  synchronized void add(ReadResult result) {
    if (result.sequel() == Sequel.END) {
      isEnded = true;
    } else {
      waiting.add(result);
    }
    notifyAll();
  }

  synchronized boolean isExhausted() {
    return isEnded && waiting.isEmpty();
  }

  /**
   * Takes what can be committed together: the next results that have the same configuration.
   *
   * @param idle how long to wait for the first
   * @param linger how long to wait for more, while the last one says that more are coming
   */
  synchronized List<ReadResult> take(Duration idle, Duration linger) throws InterruptedException {
    await(idle, () -> !waiting.isEmpty());
    await(
        linger,
        () ->
            waiting.isEmpty()
                || waiting.size() >= MOST_TOGETHER
                || waiting.getLast().sequel() != Sequel.BACKLOG);
    List<ReadResult> taken = new ArrayList<>();
    while (!waiting.isEmpty()
        && taken.size() < MOST_TOGETHER
        && (taken.isEmpty() || taken.get(0).configText().equals(waiting.getFirst().configText()))) {
      taken.add(waiting.remove());
    }
    return taken;
  }

  private void await(Duration longest, BooleanSupplier isReady) throws InterruptedException {
    long deadline = System.nanoTime() + longest.toNanos();
    while (!isEnded && !isReady.getAsBoolean() && System.nanoTime() < deadline) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
