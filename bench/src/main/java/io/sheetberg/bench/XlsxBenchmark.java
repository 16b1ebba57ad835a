package io.sheetberg.bench;

import io.sheetberg.workbook.xlsx.XlsxWorkbook;
import java.nio.file.Path;
import java.util.List;

/** Reads workbooks into typed cells on one thread. Arguments choose shapes; the default is all. */
public final class XlsxBenchmark {
  private XlsxBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    for (XlsxShape shape : XlsxShape.values()) {
      if (arguments.length == 0 || List.of(arguments).contains(shape.label())) {
        Path file = shape.file();
        new Race<Digest>("xlsx, " + shape.label())
            .enter("Sheetberg", () -> Digest.of(XlsxWorkbook.open(file)))
            .enter("fastexcel-reader", () -> XlsxPeers.fastexcel(file))
            .enter("POI SAX handler", () -> XlsxPeers.poi(file))
            .enter("POI, unformatted", () -> XlsxPeers.poiUnformatted(file))
            .run();
      }
    }
  }
}
