package io.sheetberg.job.discovery;

import io.sheetberg.job.sink.Metrics;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.metrics.MetricGroup;

/**
 * The files that have been found and not yet committed. The enumerator tells the first worker, as
 * Managed Flink documents custom metrics only for tasks.
 *
 * @param since when the first of them was found
 */
public record WaitingFiles(int count, long since) implements SourceEvent {
  public static final WaitingFiles NONE = new WaitingFiles(0, 0);

  static WaitingFiles foundAt(Collection<Long> times) {
    return new WaitingFiles(times.size(), times.stream().min(Long::compare).orElse(0L));
  }

  public static void showIn(MetricGroup operator, Supplier<WaitingFiles> latest) {
    MetricGroup group = operator.addGroup(Metrics.GROUP);
    group.gauge("filesWaiting", () -> latest.get().count());
    group.gauge("oldestWaitingSeconds", () -> latest.get().seconds());
  }

  private long seconds() {
    return count == 0 ? 0 : (System.currentTimeMillis() - since) / 1_000;
  }
}
