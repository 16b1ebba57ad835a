package io.sheetberg.bench;

import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.formats.Workbooks;
import java.nio.file.Path;
import java.util.List;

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

  private static Race<Digest> race(String work, Path file) {
    return new Race<Digest>(work)
        .enter("Sheetberg", () -> Digest.of(Workbooks.open(file, ReadOptions.DEFAULT)));
  }
}
