package io.sheetberg.alerts;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.metrics.MetricGroup;

/** Gauges of the files that have been found and not yet committed. Thread-safe. */
public final class WaitingFiles {
  /** Flink keeps the first gauge of a name when it makes an enumerator anew, so they outlive it. */
  private static final Map<String, WaitingFiles> OF_JOB = new ConcurrentHashMap<>();

  private final Map<String, Long> foundAt = new LinkedHashMap<>();

  private WaitingFiles() {}

  public static WaitingFiles of(String jobId) {
    return OF_JOB.computeIfAbsent(jobId, unused -> new WaitingFiles());
  }

  public void showIn(MetricGroup enumerator) {
    MetricGroup group = enumerator.addGroup(Metrics.GROUP);
    group.gauge("filesWaiting", this::count);
    group.gauge("oldestWaitingSeconds", this::oldestSeconds);
  }

  /** Says which paths are waiting now. */
  public synchronized void set(Set<String> paths) {
    long now = System.currentTimeMillis();
    foundAt.keySet().retainAll(paths);
    paths.forEach(path -> foundAt.putIfAbsent(path, now));
  }

  private synchronized long count() {
    return foundAt.size();
  }

  private synchronized long oldestSeconds() {
    long now = System.currentTimeMillis();
    return (now - foundAt.values().stream().findFirst().orElse(now)) / 1_000;
  }
}
