package io.sheetberg.bench;

import java.nio.file.Path;
import java.util.List;

/** How the job uses a second core: for one large file, and for small files behind a huge one. */
final class CoresBenchmark {
  private static final int SETTLE_SECONDS = 1;
  private static final int LOADS = 5;
  private static final int SMALL_FILES = 100;
  private static final List<String> CONTRACTS =
      List.of(
          Site.contract("huge", "columns: " + XlsxShape.TALLEST.contractColumns()),
          Orders.CONTRACT);

  private CoresBenchmark() {}

  static void run() throws Exception {
    compare("8 sheets", XlsxShape.EIGHT_SHEETS.file(), XlsxShape.EIGHT_SHEETS, "xlsx");
    compare("one sheet", XlsxShape.TALL.file(), XlsxShape.TALL, "xlsx");
    compare("one CSV", DuckDbBenchmark.csv(), XlsxShape.TALL, "csv");
    smallBehindHuge();
  }

  private static void compare(String name, Path file, XlsxShape shape, String extension)
      throws Exception {
    double one = load(file, shape, extension, "0");
    double two = load(file, shape, extension, "0,1");
    Report.seconds(name + " under watch, one core", one);
    Report.seconds(name + " under watch, two cores", two);
    Report.ratio(name + ", one core over two", one / two, 1.7);
  }

  /** The best of some loads, without the job's wait for a new file to settle. */
  private static double load(Path file, XlsxShape shape, String extension, String cores)
      throws Exception {
    String contract = "revisions: append, columns: " + shape.contractColumns();
    try (Site site = new Site(List.of(Site.contract("large", contract)))) {
      ProcessBuilder command = site.command("watch", "--interval", "50ms");
      command.command().addAll(0, List.of("taskset", "-c", cores));
      double best = Double.MAX_VALUE;
      try (Watch watch = new Watch(site, command)) {
        for (int load = 1; load <= LOADS; load++) {
          best = Math.min(best, watch.load(file, "large/" + (2020 + load) + "." + extension));
        }
      }
      Report.agree("Sheetberg", LOADS * shape.records(), site.rows("large"));
      return best - SETTLE_SECONDS;
    }
  }

  private static void smallBehindHuge() throws Exception {
    try (Site site = new Site(CONTRACTS);
        Watch watch = new Watch(site, site.command("watch"))) {
      watch.load(Inputs.smallFile(SMALL_FILES), Orders.path(SMALL_FILES));
      site.drop(XlsxShape.TALLEST.file(), "huge/2025.xlsx");
      long start = System.nanoTime();
      Thread.sleep(1_000);
      Orders.drop(site, 0, SMALL_FILES);
      double small =
          watch.await(() -> site.rows(Orders.TABLE) == (SMALL_FILES + 1) * Inputs.SMALL_FILE_ROWS);
      watch.await(() -> site.rows("huge") == XlsxShape.TALLEST.records());
      Report.seconds("a huge file", Command.secondsSince(start));
      Report.seconds(SMALL_FILES + " small files, dropped a second after it", small);
    }
  }
}
