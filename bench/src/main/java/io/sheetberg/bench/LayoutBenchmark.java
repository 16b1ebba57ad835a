package io.sheetberg.bench;

import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.scan.SheetScan;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.formats.Workbooks;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;

/** What finding the table and checking its totals add to the load of a clean, million-row sheet. */
final class LayoutBenchmark {
  private static final XlsxShape SHAPE = XlsxShape.TALLEST;

  private LayoutBenchmark() {}

  static void run() throws Exception {
    Path file = SHAPE.file();
    List<Double> seconds =
        new Race<Digest>("layout")
            .enter("reading alone", () -> digest(file, LayoutBenchmark::readBelowHeader))
            .enter("reading and layout", () -> digest(file, LayoutBenchmark::findRecords))
            .run();
    double load = load(file);
    double layout = seconds.get(1) - seconds.get(0);
    Report.seconds("a whole load, in a warm job's processor time", load);
    Report.share("layout adds", layout / (load - layout), 10);
  }

  private static double load(Path file) throws Exception {
    double best = Double.MAX_VALUE;
    try (Site site =
            new Site(List.of(Site.contract("tall", "columns: " + SHAPE.contractColumns())));
        Watch watch = new Watch(site, site.command("watch"))) {
      for (int year = 2021; year <= 2023; year++) {
        best = Math.min(best, watch.work(file, "tall/" + year + ".xlsx"));
      }
    }
    return best;
  }

  private static Digest digest(Path file, BiConsumer<Sheet, Digest> reading) {
    Digest digest = new Digest();
    try (Workbook workbook = Workbooks.open(file, ReadOptions.DEFAULT)) {
      reading.accept(workbook.sheets().get(0), digest);
    }
    return digest;
  }

  private static void readBelowHeader(Sheet sheet, Digest digest) {
    sheet.read(
        row -> {
          if (row.rowNumber() > 1) {
            digest.add(row);
          }
        });
  }

  private static void findRecords(Sheet sheet, Digest digest) {
    SheetScan.of(sheet, LayoutHints.NONE)
        .run(
            new LayoutListener() {
              @Override
              public void restart() {
                throw new IllegalStateException("A clean sheet is read once");
              }

              @Override
              public void table(TableHead table) {}

              @Override
              public void record(TableHead table, Row row, List<String> sections) {
                digest.add(row);
              }

              @Override
              public void skipped(Row row, SkipKind kind, String reason) {}
            });
  }
}
