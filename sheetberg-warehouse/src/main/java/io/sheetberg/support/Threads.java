package io.sheetberg.support;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.slf4j.LoggerFactory;

/** The job's own threads, which keep long work off Flink's so that checkpoints pass. */
public final class Threads {
  private Threads() {}

  public static ExecutorService pool(String name, int size) {
    return Executors.newFixedThreadPool(
        size,
        new ThreadFactoryBuilder()
            .setDaemon(true)
            .setNameFormat("sheetberg-" + name + "-%d")
            .build());
  }

  /** Applies a function to all items at once, and returns the results in order. */
  public static <T, R> List<R> map(ExecutorService pool, List<T> items, Function<T, R> function) {
    List<Future<R>> futures = new ArrayList<>();
    items.forEach(item -> futures.add(pool.submit(() -> function.apply(item))));
    try {
      return futures.stream().map(Threads::await).toList();
    } finally {
      futures.forEach(future -> future.cancel(true));
    }
  }

  /** As {@link #map(ExecutorService, List, Function)}, on a pool that lasts only so long. */
  public static <T, R> List<R> map(
      String name, int threads, List<T> items, Function<T, R> function) {
    ExecutorService pool = pool(name, threads);
    try {
      return map(pool, items, function);
    } finally {
      stop(pool);
    }
  }

  /** Waits for a result, and throws what its task threw. */
  public static <R> R await(Future<R> future) {
    try {
      return future.get();
    } catch (ExecutionException e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Interrupted");
    }
  }

  /** Interrupts a pool's work, and gives it a moment to tidy up. */
  public static void stop(ExecutorService pool) {
    pool.shutdownNow();
    if (!Uninterruptibles.awaitTerminationUninterruptibly(pool, Duration.ofSeconds(5))) {
      LoggerFactory.getLogger(Threads.class)
          .warn("A thread has not heeded its interrupt, and is left behind");
    }
  }
}
