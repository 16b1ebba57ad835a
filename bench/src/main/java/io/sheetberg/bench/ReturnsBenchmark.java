package io.sheetberg.bench;

import io.sheetberg.lake.journal.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Worksheet;

/** 2,000 workbooks of differing widths, with 8 M values and 500,000 comments, unpivoted. */
final class ReturnsBenchmark {
  private static final String TABLE = "returns";
  private static final int FILES = 2_000;
  private static final int LINES = 100;
  private static final String CONTRACT =
      Site.contract(
          TABLE,
          "unpivot: {keep: [line], names: [measure], value: amount},"
              + " columns: {line: string, measure: string, amount: double}");
  private static final String FILE_NAME = "parse_filename(source_file), ";
  private static final Checksum VALUES = new Checksum(FILE_NAME + "line, measure, amount");
  private static final Checksum COMMENTS =
      new Checksum(FILE_NAME + "source_row::bigint, source_column, content");

  private ReturnsBenchmark() {}

  static void run() throws Exception {
    try (Site site = new Site(List.of(CONTRACT))) {
      drop(site, 0, FILES);
      double ours = site.run("ingest");
      Report.seconds("Sheetberg", ours);
      Report.line(
          "  %,d values in %d data files, %,d comments",
          site.rows(TABLE), site.dataFiles(TABLE), site.rows("ingest_comments"));
      Optional<String> python = python();
      if (python.isEmpty()) {
        Report.line("  NOT RUN: the peer needs a python3 with openpyxl and pandas");
        return;
      }
      Path output = site.output();
      double peer =
          Command.run(python.get(), "bench/returns.py", folder().toString(), output.toString())
              .seconds();
      Report.seconds("openpyxl and pandas", peer);
      Report.agree("pandas", VALUES.of(site, TABLE), VALUES.ofFiles(output + "/*.values.csv"));
      Report.agree(
          "openpyxl",
          COMMENTS.of(site, "ingest_comments"),
          COMMENTS.ofFiles(output + "/*.comments.csv"));
      Report.ratio("openpyxl and pandas over Sheetberg", peer / ours, 7);
    }
  }

  /** The second half of the files, in a job that has loaded the first. */
  static void inWarmJob() throws Exception {
    try (Site site = new Site(List.of(CONTRACT));
        Watch watch = new Watch(site, site.command("watch"))) {
      drop(site, 0, FILES / 2);
      watch.await(() -> site.rows(Journal.LEDGER) == FILES / 2);
      long start = System.nanoTime();
      drop(site, FILES / 2, FILES);
      watch.await(() -> site.rows(Journal.LEDGER) == FILES);
      Report.seconds("1,000 more files in a warm watch", Command.secondsSince(start));
    }
  }

  private static void drop(Site site, int first, int end) throws IOException {
    for (int number = first; number < end; number++) {
      site.drop(folder().resolve(name(number)), TABLE + "/" + name(number));
    }
  }

  private static Path folder() throws IOException {
    return Inputs.cached(TABLE, ReturnsBenchmark::write);
  }

  private static Optional<String> python() {
    return Stream.of("python3", "/usr/bin/python3").filter(ReturnsBenchmark::hasPeer).findFirst();
  }

  private static boolean hasPeer(String python) {
    try {
      Command.run(python, "-c", "import openpyxl, pandas");
      return true;
    } catch (IOException | InterruptedException e) {
      return false;
    }
  }

  private static String name(int number) {
    return "unit_" + (30_000 + number) + ".xlsx";
  }

  private static void write(Path folder) throws IOException {
    Files.createDirectory(folder);
    Random random = new Random(Inputs.SEED);
    for (int number = 0; number < FILES; number++) {
      int width = 20 + number % 41;
      Inputs.workbook(folder.resolve(name(number)), sheet -> fill(sheet, width, random));
    }
  }

  private static void fill(Worksheet sheet, int width, Random random) {
    sheet.value(0, 0, "line");
    for (int column = 1; column <= width; column++) {
      sheet.value(0, column, "Measure " + column);
    }
    for (int row = 1; row <= LINES; row++) {
      sheet.value(row, 0, "Line " + row);
      for (int column = 1; column <= width; column++) {
        sheet.value(row, column, random.nextInt(10_000_000) / 100.0);
        if (random.nextInt(16) == 0) {
          sheet.comment(row, column, "Checked against voucher " + random.nextInt(1_000_000));
        }
      }
    }
  }
}
