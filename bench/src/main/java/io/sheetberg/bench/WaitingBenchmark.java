package io.sheetberg.bench;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** How long a person waits for each command, on one small workbook. */
final class WaitingBenchmark {
  private static final int ROUNDS = 3;
  private static final List<String> CONTRACTS = List.of(Orders.CONTRACT);

  private WaitingBenchmark() {}

  static void run() throws Exception {
    Report.limit("ingest of one file into a new warehouse", median(WaitingBenchmark::ingest), 5);
    try (Site site = new Site(CONTRACTS)) {
      Orders.drop(site, 0, 1);
      Report.limit("inspect", median(() -> site.run("inspect", "landing/" + Orders.path(0))), 1);
      try (Watch watch = new Watch(site, site.command("watch"))) {
        watch.await(() -> site.rows(Orders.TABLE) > 0);
        Report.limit("drop to queryable under watch", watch.dropToQueryable(1), 2);
      }
      Report.limit("sql", median(() -> site.run("sql", "select sum(amount) from orders")), 2);
      Report.limit("status", median(() -> site.run("status")), 2);
    }
  }

  private static double ingest() throws Exception {
    try (Site site = new Site(CONTRACTS)) {
      Orders.drop(site, 0, 1);
      double seconds = site.run("ingest");
      Orders.expect(site, 1);
      return seconds;
    }
  }

  private static double median(Callable<Double> timed) throws Exception {
    double[] seconds = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      seconds[round] = timed.call();
    }
    Arrays.sort(seconds);
    return seconds[ROUNDS / 2];
  }
}
