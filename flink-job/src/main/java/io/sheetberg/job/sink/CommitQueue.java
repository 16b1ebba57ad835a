package io.sheetberg.job.sink;

import io.sheetberg.job.source.ReadResult;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** Results that are next in ticket order, on their way from Flink's thread to the committer's. */
final class CommitQueue {
  /** When it is full, Flink's back pressure holds the workers. */
  private static final int CAPACITY = 32;

  private final Deque<ReadResult> waiting = new ArrayDeque<>();
  private boolean isEnded;

  synchronized void add(ReadResult result) throws InterruptedException {
    while (waiting.size() >= CAPACITY && !isEnded) {
      wait();
    }
    waiting.add(result);
    notifyAll();
  }

  synchronized void end() {
    isEnded = true;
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
        () -> waiting.isEmpty() || waiting.size() >= CAPACITY || !waiting.getLast().isBacklog());
    List<ReadResult> taken = new ArrayList<>();
    while (!waiting.isEmpty()
        && (taken.isEmpty() || taken.get(0).configText().equals(waiting.getFirst().configText()))) {
      taken.add(waiting.remove());
    }
    notifyAll();
    return taken;
  }

  private void await(Duration longest, BooleanSupplier isReady) throws InterruptedException {
    long deadline = System.nanoTime() + longest.toNanos();
    while (!isEnded && !isReady.getAsBoolean() && System.nanoTime() < deadline) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
  }
}
