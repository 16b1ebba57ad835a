package io.sheetberg.bench;

import java.util.List;

/**
 * How the job uses a second core: for one workbook's sheets, and for small files behind a huge one.
 */
final class CoresBenchmark {
  private static final int SETTLE_SECONDS = 1;
  private static final int SMALL_FILES = 100;
  private static final List<String> CONTRACTS =
      List.of(
          Site.contract(
              "sheets", "revisions: append, columns: " + XlsxShape.EIGHT_SHEETS.contractColumns()),
          Site.contract("huge", "columns: " + XlsxShape.TALLEST.contractColumns()),
          Orders.CONTRACT);

  private CoresBenchmark() {}

  static void run() throws Exception {
    double one = eightSheets("0");
    double two = eightSheets("0,1");
    Report.seconds("8 sheets under watch, one core", one);
    Report.seconds("8 sheets under watch, two cores", two);
    Report.ratio("one core over two", one / two, 1.7);
    smallBehindHuge();
  }

  /** The best of three loads, without the job's wait for a new file to settle. */
  private static double eightSheets(String cores) throws Exception {
    try (Site site = new Site(CONTRACTS)) {
      ProcessBuilder command = site.command("watch", "--interval", "50ms");
      command.command().addAll(0, List.of("taskset", "-c", cores));
      double best = Double.MAX_VALUE;
      try (Watch watch = new Watch(site, command)) {
        for (int year = 2021; year <= 2023; year++) {
          best =
              Math.min(best, watch.load(XlsxShape.EIGHT_SHEETS.file(), "sheets/" + year + ".xlsx"));
        }
      }
      Report.agree("Sheetberg", 3 * XlsxShape.EIGHT_SHEETS.records(), site.rows("sheets"));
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
