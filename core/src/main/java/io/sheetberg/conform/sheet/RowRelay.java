package io.sheetberg.conform.sheet;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sheetberg.workbook.Row;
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
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Passes a large sheet's rows to a second thread, so that one core parses while another types and
 * writes. The consumer gets the rows in order, from one thread at a time. What it throws is thrown
 * to the reader, and it does no work once the reading has ended.
 */
final class RowRelay implements Consumer<Row> {
  /** A smaller sheet is not worth a thread. */
  private static final int FIRST_WEIGHT = 200_000;

  /** In cells, of which 64 characters count as one. */
  private static final int BATCH_WEIGHT = 8_000;

  private static final int MOST_BATCHES = 16;
  private static final ThreadFactory THREADS =
      new ThreadFactoryBuilder().setDaemon(true).setNameFormat("sheetberg-rows-%d").build();

  private final Consumer<Row> consumer;
  private final BooleanSupplier hasIdleCore;
  private final Deque<Future<?>> underWay = new ArrayDeque<>();
  private @Nullable ExecutorService thread;

  /** The rows that are gathered for the second thread; null while they go straight on. */
  private @Nullable List<Row> batch;

  private long weightToNextBatch = FIRST_WEIGHT;

  /** Only the second thread uses it, to drop the batches behind one that failed. */
  private boolean hasFailed;

  private RowRelay(Consumer<Row> consumer, BooleanSupplier hasIdleCore) {
    this.consumer = consumer;
    this.hasIdleCore = hasIdleCore;
  }

  /** Runs a reading. With every core busy, moving rows between them would only cost time. */
  static <T> T run(
      Function<Consumer<Row>, T> reading, Consumer<Row> consumer, BooleanSupplier hasIdleCore) {
    RowRelay relay = new RowRelay(consumer, hasIdleCore);
    try {
      T result = reading.apply(relay);
      relay.send();
      relay.awaitAllBut(0);
      return result;
    } finally {
      relay.stop();
    }
  }

  @Override
  public void accept(Row row) {
    if (batch == null) {
      consumer.accept(row);
    } else {
      batch.add(row);
    }
    weightToNextBatch -= 1 + row.size() + row.characters() / 64;
    if (weightToNextBatch < 0) {
      weightToNextBatch = BATCH_WEIGHT;
      send();
      batch = hasIdleCore.getAsBoolean() ? new ArrayList<>() : null;
      awaitAllBut(batch == null ? 0 : MOST_BATCHES);
    }
  }

  private void send() {
    List<Row> rows = batch;
    if (rows != null) {
      thread = thread != null ? thread : Executors.newSingleThreadExecutor(THREADS);
      underWay.add(thread.submit(() -> consume(rows)));
    }
  }

  private void consume(List<Row> rows) {
    if (!hasFailed) {
      hasFailed = true;
      rows.forEach(consumer);
      hasFailed = false;
    }
  }

  private void awaitAllBut(int batches) {
    try {
      while (underWay.size() > batches) {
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

  /** An interrupt would close the files that the consumer is writing, so only one is passed on. */
  private void stop() {
    if (thread != null) {
      underWay.forEach(waiting -> waiting.cancel(false));
      if (Thread.currentThread().isInterrupted()) {
        thread.shutdownNow();
      }
      thread.shutdown();
      Uninterruptibles.awaitTerminationUninterruptibly(thread);
    }
  }
}
