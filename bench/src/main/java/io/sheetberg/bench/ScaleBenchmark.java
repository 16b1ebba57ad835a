package io.sheetberg.bench;

import java.util.List;

/** A backfill of many small files, and then what one more costs. */
final class ScaleBenchmark {
  private ScaleBenchmark() {}

  static void run() throws Exception {
    for (int files : List.of(2_000, 20_000)) {
      try (Site site = new Site(List.of(Orders.CONTRACT))) {
        Orders.drop(site, 0, files);
        Report.seconds("ingest of " + files + " files", site.run("ingest"));
        Orders.expect(site, files);
        long dataFiles = site.dataFiles(Orders.TABLE);
        try (Watch watch = new Watch(site, site.command("watch"))) {
          Report.seconds(
              "a restart, until a file is loaded",
              watch.load(Inputs.smallFile(files), Orders.path(files)));
          Report.limit("then one more, drop to queryable", watch.dropToQueryable(files + 1), 2);
          Report.line("  %d data files, live heap %d MB", dataFiles, watch.liveHeap());
        }
        Report.seconds("status", site.run("status"));
      }
    }
  }
}
