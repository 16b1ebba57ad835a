package io.sheetberg.bench;

import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.LayoutListener;
import io.sheetberg.layout.SheetScan;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.TableHead;
import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.Workbooks;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reading alone, on one thread. */
final class ReaderBenchmarks {
  private static final List<XlsxShape> OTHER_SHAPES =
      List.of(XlsxShape.INLINE_STRINGS, XlsxShape.UNIQUE_STRINGS, XlsxShape.WIDE, XlsxShape.SPARSE);

  private ReaderBenchmarks() {}

  static void xlsx() throws Exception {
    Path tall = XlsxShape.TALL.file();
    xlsx(XlsxShape.TALL).enter("POI SAX handler", () -> XlsxPeers.poi(tall)).run();
    for (XlsxShape shape : OTHER_SHAPES) {
      xlsx(shape).run();
    }
  }

  private static Race<Digest> xlsx(XlsxShape shape) throws Exception {
    Path file = shape.file();
    return race(shape.label(), file).enter("fastexcel-reader", () -> XlsxPeers.fastexcel(file));
  }

  static void formats() throws Exception {
    for (Format format : Format.values()) {
      Path file = format.file();
      FormatPeers.enter(race(format.label(), file), format, file).run();
    }
  }

  /** What finding the table adds to reading a clean, tall sheet. */
  static void layout() throws Exception {
    Path file = XlsxShape.TALL.file();
    new Race<Long>("layout, records")
        .enter(
            "reading alone",
            () -> {
              long[] rows = {0};
              try (Workbook workbook = Workbooks.open(file, ReadOptions.DEFAULT)) {
                workbook.sheets().get(0).read(row -> rows[0]++);
              }
              return rows[0] - 1;
            })
        .enter(
            "reading and layout",
            () -> {
              Counter counter = new Counter();
              try (Workbook workbook = Workbooks.open(file, ReadOptions.DEFAULT)) {
                SheetScan.of(workbook.sheets().get(0), LayoutHints.NONE).run(counter);
              }
              return counter.records;
            })
        .run();
  }

  private static Race<Digest> race(String work, Path file) {
    return new Race<Digest>(work)
        .enter("Sheetberg", () -> Digest.of(Workbooks.open(file, ReadOptions.DEFAULT)));
  }

  private static final class Counter implements LayoutListener {
    private long records;

    @Override
    public void restart() {
      records = 0;
    }

    @Override
    public void table(TableHead table) {}

    @Override
    public void record(TableHead table, Row row, @Nullable String section) {
      records++;
    }

    @Override
    public void skipped(Row row, SkipKind kind, String reason) {}
  }
}
