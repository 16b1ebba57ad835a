package io.sheetberg.job.source;

import io.sheetberg.conform.result.Event;
import io.sheetberg.load.FileTask;
import java.util.List;
import org.apache.flink.api.connector.source.SourceSplit;

/**
 * Files for a worker to read into one bundle.
 *
 * @param notices events for the coordinator to record, which belong to no file
 * @param isBacklog whether more is waiting behind it, so that its commit may wait for further
 *     results
 */
public record Assignment(
    Ticket ticket, String configText, List<FileTask> tasks, List<Event> notices, boolean isBacklog)
    implements SourceSplit {

  @Override
  public String splitId() {
    return ticket.lane() + "-" + ticket.number();
  }

  /** Whether a worker has crashed while reading its file, which must therefore be read alone. */
  boolean isSuspect() {
    return tasks.stream().anyMatch(task -> task.deaths() > 0);
  }

  long bytes() {
    return tasks.stream().mapToLong(task -> task.file().size()).sum();
  }
}
