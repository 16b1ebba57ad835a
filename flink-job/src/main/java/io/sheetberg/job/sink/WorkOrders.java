package io.sheetberg.job.sink;

import io.sheetberg.job.source.CommitterLink;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.job.source.WorkOrder;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;

/** The orders that the committer has given the workers, until their results come. Thread-safe. */
final class WorkOrders {
  private final CommitterLink link;
  private final AtomicLong numbers = new AtomicLong();
  private final Map<Long, CompletableFuture<ReadResult>> open = new ConcurrentHashMap<>();

  WorkOrders(CommitterLink link) {
    this.link = link;
  }

  /** A result that never comes needs no time-out here: the worker's own restarts the job. */
  Future<ReadResult> place(LongFunction<WorkOrder> numbered) {
    WorkOrder order = numbered.apply(numbers.getAndIncrement());
    CompletableFuture<ReadResult> result = new CompletableFuture<>();
    open.put(order.number(), result);
    link.order(order);
    return result;
  }

  int workers() {
    return link.workers();
  }

  void complete(ReadResult result) {
    Objects.requireNonNull(open.remove(result.ticket().number())).complete(result);
  }
}
