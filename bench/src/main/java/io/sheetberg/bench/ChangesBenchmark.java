package io.sheetberg.bench;

import java.util.List;

/** Changes to a table whose data files each hold the rows of many source files. */
final class ChangesBenchmark {
  private ChangesBenchmark() {}

  static void run() throws Exception {
    for (int files : List.of(500, 5_000)) {
      try (Site site = new Site(List.of(Orders.CONTRACT))) {
        Orders.drop(site, 0, files);
        Report.seconds(files + " files, ingest", site.run("ingest"));
        site.drop(Inputs.smallFile(files), Orders.path(1));
        Report.seconds(files + " files, ingest of one correction", site.run("ingest"));
        String corrected = "select count(*) from orders where \"order\" like 'O" + files + "-%'";
        Report.agree("The correction", "" + Inputs.SMALL_FILE_ROWS, site.sql(corrected));
        Report.seconds(files + " files, retract one", site.run("retract", Orders.path(2)));
        Report.seconds(files + " files, replay all", site.run("replay"));
        Orders.expect(site, files - 1);
      }
    }
  }
}
