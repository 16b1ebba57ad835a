package io.sheetberg.conform.sheet;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands a large sheet's items to their consumer on a second thread, so that two steps of a load
 * each have a core. With every core busy that would only cost time, and the items go straight on.
 *
 * <p>The consumer gets them in order, from one thread at a time. What it throws is thrown by a
 * later call, and it gets nothing after that, nor once the relay is closed.
 */
final class Relay<T> implements AutoCloseable {
  /** A smaller sheet is not worth a thread. */
  private static final int FIRST_CELLS = 200_000;

  private static final int BATCH_CELLS = 8_000;
  private static final int MOST_BATCHES = 16;
  private static final ThreadFactory THREADS =
      new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sheetberg-relay-%d").build();

  private final Consumer<T> consumer;
  private final BooleanSupplier hasIdleCore;
  private final Deque<Future<?>> underWay = new ArrayDeque<>();
  private @Nullable ExecutorService thread;

  /** The items that are gathered for the second thread; null while they go straight on. */
  private @Nullable List<T> batch;

  private long cellsToNextBatch = FIRST_CELLS;

  /** Only the second thread uses it, to drop the batches behind one that failed. */
  private boolean hasFailed;

  Relay(Consumer<T> consumer, BooleanSupplier hasIdleCore) {
    this.consumer = consumer;
    this.hasIdleCore = hasIdleCore;
  }

  /** Takes an item that holds so many cells and characters, which bounds the memory under way. */
  void add(T item, int cells, int characters) {
    if (batch == null) {
      consumer.accept(item);
    } else {
      batch.add(item);
    }
    cellsToNextBatch -= 1 + cells + characters / 64;
    if (cellsToNextBatch < 0) {
      cellsToNextBatch = BATCH_CELLS;
      boolean goesOn = hasIdleCore.getAsBoolean();
      send(goesOn ? MOST_BATCHES : 0);
      batch = goesOn ? new ArrayList<>() : null;
    }
  }

  /** Returns once the consumer has had every item. */
  void finish() {
    send(0);
  }

  /**
   * An interrupt closes the files that the consumer is writing, so only the caller's is passed on.
   */
  @Override
  public void close() {
    if (thread != null) {
      underWay.forEach(waiting -> waiting.cancel(false));
      if (Thread.currentThread().isInterrupted()) {
        thread.shutdownNow();
      }
      thread.shutdown();
      Uninterruptibles.awaitTerminationUninterruptibly(thread);
    }
  }

  /** Sends the batch, and waits until no more than so many are under way. */
  private void send(int mostUnderWay) {
    List<T> items = batch;
    batch = null;
    if (items != null) {
      thread = thread != null ? thread : Executors.newSingleThreadExecutor(THREADS);
      underWay.add(thread.submit(() -> consume(items)));
    }
    try {
      while (underWay.size() > mostUnderWay) {
        underWay.remove().get();
      }
    } catch (ExecutionException e) {
      Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("Reading was interrupted");
    }
  }

  private void consume(List<T> items) {
    if (!hasFailed) {
      hasFailed = true;
      items.forEach(consumer);
      hasFailed = false;
    }
  }
}
