package io.sheetberg.bench;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Each command on a feed of daily bank downloads with no contract, and on one ten times as long.
 * Each download repeats the day before, so every file has to be judged against its feed.
 */
final class CommandsBenchmark {
  private static final String TABLE = "bank";
  private static final LocalDate FIRST_DAY = LocalDate.of(2022, 1, 1);
  private static final int DAILY_RECORDS = 1_000;

  private CommandsBenchmark() {}

  static void run() throws Exception {
    Map<String, Double> usual = time(100);
    Map<String, Double> tenfold = time(1_000);
    Report.line("  %-36s %10s %12s", "", "100 files", "1,000 files");
    usual.forEach(
        (work, seconds) ->
            Report.line(
                "  %-36s %8.1f s %10.1f s",
                work, seconds, Objects.requireNonNull(tenfold.get(work))));
  }

  private static Map<String, Double> time(int files) throws Exception {
    Map<String, Double> seconds = new LinkedHashMap<>();
    try (Site site = new Site(List.of())) {
      for (int day = 1; day <= files; day++) {
        site.drop(download(day), name(day));
      }
      seconds.put("ingest", site.run("ingest"));
      expectDays(site, files + 1);
      site.drop(download(files + 1), name(files + 1));
      seconds.put("ingest of one more", site.run("ingest"));
      seconds.put("sql", site.run("sql", "select payee, sum(amount) from bank group by 1"));
      seconds.put("status", site.run("status"));
      seconds.put("report", site.run("report"));
      seconds.put("repair --check", site.run("repair", "--check"));
      seconds.put("draft", site.run("draft", "landing"));
      seconds.put("draft --apply", site.run("draft", "--apply", "landing"));
      expectDays(site, files + 2);
    }
    try (Site site = new Site(List.of())) {
      site.drop(zip(files), "downloads.zip");
      seconds.put("ingest of the same files in one zip", site.run("ingest"));
      expectDays(site, files + 1);
    }
    return seconds;
  }

  private static void expectDays(Site site, int days) {
    Report.agree("Sheetberg", (long) days * DAILY_RECORDS, site.rows(TABLE));
  }

  private static String name(int day) {
    return TABLE + " " + FIRST_DAY.plusDays(day) + ".csv";
  }

  private static Path download(int lastDay) throws IOException {
    return Inputs.cached(
        name(lastDay),
        file -> {
          try (BufferedWriter out = Files.newBufferedWriter(file)) {
            out.write("Date,Reference,Payee,Amount\n");
            writeDay(out, lastDay - 1);
            writeDay(out, lastDay);
          }
        });
  }

  private static void writeDay(BufferedWriter out, int day) throws IOException {
    Random random = new Random(Inputs.SEED + day);
    for (int record = 0; record < DAILY_RECORDS; record++) {
      out.write(
          "%s,T%s-%s,Supplier %s,%s\n"
              .formatted(
                  FIRST_DAY.plusDays(day),
                  day,
                  record,
                  random.nextInt(500),
                  random.nextInt(1_000_000) / 100.0));
    }
  }

  private static Path zip(int files) throws IOException {
    return Inputs.cached(
        "downloads_" + files + ".zip",
        file -> {
          try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (int day = 1; day <= files; day++) {
              zip.putNextEntry(new ZipEntry(name(day)));
              Files.copy(download(day), zip);
            }
          }
        });
  }
}
