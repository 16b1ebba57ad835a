package io.sheetberg.conform.sheet;

import com.google.common.base.Throwables;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Works through a list on the calling thread and on whichever of an executor's threads are free. It
 * never waits for a task that has not started, and no work goes on once it has returned.
 */
public final class SharedWork<T> {
  private final List<T> items;
  private final Consumer<T> work;
  private final Set<Thread> busy = new HashSet<>();
  private int next;
  private int firstFailed = Integer.MAX_VALUE;
  private @Nullable Throwable failure;

  private SharedWork(List<T> items, Consumer<T> work) {
    this.items = items;
    this.work = work;
  }

  /** Throws what the first item in the list to fail threw, whichever failed first in time. */
  public static <T> void run(List<T> items, Consumer<T> work, Executor executor) {
    SharedWork<T> shared = new SharedWork<>(items, work);
    int helpers = Math.min(items.size(), Runtime.getRuntime().availableProcessors()) - 1;
    try {
      for (int helper = 0; helper < helpers; helper++) {
        executor.execute(shared::drain);
      }
    } catch (RejectedExecutionException noRoom) {
      // The calling thread does the rest.
    }
    shared.drain();
    shared.finish();
  }

  static void stopIfInterrupted() {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("Reading was interrupted");
    }
  }

  private void drain() {
    for (int item = take(); item >= 0; item = take()) {
      try {
        work.accept(items.get(item));
      } catch (RuntimeException | Error e) {
        fail(item, e);
      }
    }
  }

  private synchronized int take() {
    if (next < items.size() && failure == null) {
      busy.add(Thread.currentThread());
      return next++;
    }
    busy.remove(Thread.currentThread());
    notifyAll();
    return -1;
  }

  private synchronized void fail(int item, Throwable cause) {
    if (item < firstFailed) {
      firstFailed = item;
      failure = cause;
    }
  }

  private synchronized void finish() {
    boolean interrupted = false;
    while (!busy.isEmpty()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
        busy.forEach(Thread::interrupt);
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    stopIfInterrupted();
    if (failure != null) {
      Throwables.throwIfUnchecked(failure);
    }
  }
}
