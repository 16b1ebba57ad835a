package io.sheetberg.job.sink;

import com.google.common.collect.Maps;
import io.sheetberg.conform.result.Event;
import io.sheetberg.job.source.ReadResult;
import io.sheetberg.job.source.WorkOrder;
import io.sheetberg.lake.upkeep.TableUpkeep;
import io.sheetberg.load.CrashCounter;
import io.sheetberg.support.Threads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Has workers do the tables' upkeep, while commits go on. For the committer's thread. */
final class RemoteUpkeep implements Consumer<TableUpkeep> {
  private final WorkOrders orders;
  private final CrashCounter crashCounts;
  private final Map<String, Future<ReadResult>> running = new HashMap<>();
  private final Map<String, TableUpkeep> following = new HashMap<>();
  private final Set<String> failing = new HashSet<>();
  private final List<Event> failures = new ArrayList<>();

  RemoteUpkeep(WorkOrders orders, CrashCounter crashCounts) {
    this.orders = orders;
    this.crashCounts = crashCounts;
  }

  @Override
  public void accept(TableUpkeep upkeep) {
    int crashes = crashCounts.crashes(CrashCounter.name(upkeep));
    if (running.containsKey(upkeep.table())) {
      following.merge(upkeep.table(), upkeep, (one, other) -> one.removesOrphans() ? one : other);
    } else if (CrashCounter.isGivenUp(crashes)) {
      note(upkeep.table(), List.of(upkeep.failed("It runs its worker out of memory or time.")));
    } else {
      running.put(
          upkeep.table(), orders.place(number -> new WorkOrder(number, "", null, upkeep, crashes)));
    }
  }

  /** An event for each table whose upkeep has begun to fail since this was last asked. */
  List<Event> takeFailures() {
    collect(Future::isDone);
    List<Event> taken = List.copyOf(failures);
    failures.clear();
    return taken;
  }

  void awaitAll() {
    while (!running.isEmpty()) {
      collect(result -> true);
    }
  }

  private void collect(Predicate<Future<ReadResult>> isWanted) {
    for (String table : List.copyOf(Maps.filterValues(running, isWanted::test).keySet())) {
      note(table, Threads.await(Objects.requireNonNull(running.remove(table))).notices());
      Optional.ofNullable(following.remove(table)).ifPresent(this);
    }
  }

  private void note(String table, List<Event> events) {
    if (events.isEmpty()) {
      failing.remove(table);
    } else if (failing.add(table)) {
      failures.addAll(events);
    }
  }
}
