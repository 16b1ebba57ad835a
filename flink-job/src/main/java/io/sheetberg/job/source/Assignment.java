package io.sheetberg.job.source;

import io.sheetberg.conform.result.Event;
import io.sheetberg.load.CrashCounter;
import io.sheetberg.load.FileTask;
import java.util.List;
import org.apache.flink.api.connector.source.SourceSplit;
import org.jspecify.annotations.Nullable;

/**
 * Files for a worker to read into one bundle, or an order of the committer's.
 *
 * @param notices events for the committer to record, which belong to no file
 */
public record Assignment(
    Ticket ticket,
    String configText,
    List<FileTask> tasks,
    List<Event> notices,
    @Nullable WorkOrder order,
    Sequel sequel)
    implements SourceSplit {

  /** What follows an assignment, which tells the committer whether to wait for more. */
  public enum Sequel {
    /** Nothing yet. */
    NONE,
    /** Further assignments are waiting or running. */
    BACKLOG,
    /** Nothing, and no file is due or in flight. Such an assignment has no files. */
    CAUGHT_UP,
    /** Nothing ever: this is the last one of a job that ends. */
    END
  }

  @Override
  public String splitId() {
    return ticket.lane() + "-" + ticket.number();
  }

  Assignment with(Sequel changed) {
    return new Assignment(ticket, configText, tasks, notices, order, changed);
  }

  /** Whether it may be what has crashed workers, and so must run alone in its process. */
  boolean isSuspect() {
    return tasks.stream().anyMatch(task -> CrashCounter.isSuspect(task.crashes()))
        || (order != null && CrashCounter.isSuspect(order.crashes()));
  }

  long bytes() {
    return order == null
        ? tasks.stream().mapToLong(task -> task.file().size()).sum()
        : order.bytes();
  }
}
