package io.sheetberg.bench;

import java.lang.management.ManagementFactory;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * Times several ways to do one piece of work on the calling thread, in CPU time. They take turns,
 * so that the machine's moods fall on all alike, and each one's best round counts.
 */
final class Race<T> {
  private static final int ROUNDS = Integer.getInteger("rounds", 3);

  private final String work;
  private final Map<String, Callable<T>> contenders = new LinkedHashMap<>();

  Race(String work) {
    this.work = work;
  }

  /** Enters a contender. The first is Sheetberg, whose result the others must equal. */
  Race<T> enter(String name, Callable<T> contender) {
    contenders.put(name, contender);
    return this;
  }

  /**
   * Prints each contender's seconds, and how many times the first one's they are. Returns the
   * seconds.
   */
  List<Double> run() throws Exception {
    Map<String, Double> best = new LinkedHashMap<>();
    T expected = null;
    for (int round = 0; round < ROUNDS; round++) {
      for (Map.Entry<String, Callable<T>> contender : contenders.entrySet()) {
        double start = cpuSeconds();
        T result = contender.getValue().call();
        best.merge(contender.getKey(), cpuSeconds() - start, Math::min);
        if (expected == null) {
          expected = result;
        }
        Report.agree(work + ": " + contender.getKey(), expected, result);
      }
    }
    double first = best.values().iterator().next();
    System.out.println(work + ": " + expected);
    best.forEach(
        (name, seconds) -> Report.line("  %-20s %7.3f s %6.2fx", name, seconds, seconds / first));
    return List.copyOf(best.values());
  }

  private static double cpuSeconds() {
    return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
  }
}
