package io.sheetberg.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Changes of 1,000 rows to a large table under {@code mode: upsert} with its history, in a 512 MB
 * heap. The environment variable {@code UPSERT_ROWS} makes the table smaller for a trial.
 */
final class UpsertBenchmark {
  private static final String TABLE = "orders";
  private static final int ROWS =
      Integer.parseInt(System.getenv().getOrDefault("UPSERT_ROWS", "10000000"));
  private static final int FILES = 10;
  private static final int CHANGED = 1_000;

  private UpsertBenchmark() {}

  static void run() throws Exception {
    String settings =
        "key: [order_id], mode: upsert, history: true,"
            + " columns: {order_id: long, customer: string, status: string, amount: double}";
    try (Site site = new Site(List.of(Site.contract(TABLE, settings)))) {
      int perFile = ROWS / FILES;
      for (int day = 1; day <= FILES; day++) {
        int first = (day - 1) * perFile;
        drop(site, day, "new", perFile, row -> first + row);
      }
      Report.seconds(ROWS + " rows, first ingest", inSmallHeap(site, "ingest"));
      drop(site, 20, "shipped", CHANGED, row -> ROWS - 1 - row * (ROWS / 100 / CHANGED));
      change(site, "1,000 of the newest 1% of keys", "ingest");
      drop(site, 15, "packed", CHANGED, row -> ROWS - 1 - row * (ROWS / 100 / CHANGED));
      change(site, "a late file with the same keys", "ingest");
      change(site, "retract the newer of the two", "retract", path(20));
      drop(site, 25, "returned", CHANGED, row -> row * (ROWS / CHANGED));
      change(site, "1,000 keys spread over the whole table", "ingest");
      String changed = "count(*) filter (status = 'packed'), count(*) filter (status = 'returned')";
      Report.agree(
          "The table",
          ROWS + "," + CHANGED + "," + CHANGED,
          site.sql("select count(*), " + changed + " from orders"));
      Report.agree("The history", ROWS + 2L * CHANGED, site.rows(TABLE + "_history"));
    }
  }

  private static void change(Site site, String what, String... command) throws Exception {
    Report.seconds(what, inSmallHeap(site, command));
    for (String table : List.of(TABLE, TABLE + "_history")) {
      Report.line(
          "    %-15s rewritten: %,d of %,d rows, %.1f of %.1f MB",
          table,
          site.rowsLastRemoved(table),
          site.rows(table),
          site.bytesLastRemoved(table) / 1e6,
          site.bytes(table) / 1e6);
    }
  }

  private static double inSmallHeap(Site site, String... arguments) throws Exception {
    ProcessBuilder command = site.command(arguments);
    command.environment().put("SHEETBERG_JAVA_OPTS", "-Xmx512m");
    return Command.run(command).seconds();
  }

  private static void drop(Site site, int day, String status, int rows, IntUnaryOperator keys)
      throws IOException {
    Inputs.Maker maker =
        file -> {
          try (Writer out = Files.newBufferedWriter(file)) {
            out.write("Order ID,Customer,Status,Amount\n");
            for (int row = 0; row < rows; row++) {
              long key = keys.applyAsInt(row);
              out.write(
                  (key + 1)
                      + ",Customer "
                      + key * 31 % 5_000
                      + ","
                      + status
                      + ","
                      + key * 7919 % 9973
                      + ".25\n");
            }
          }
        };
    site.drop(Inputs.cached("upsert-" + ROWS + "-" + day + ".csv", maker), path(day));
  }

  private static String path(int day) {
    return TABLE + "/orders_2025-03-" + (day < 10 ? "0" : "") + day + ".csv";
  }
}
