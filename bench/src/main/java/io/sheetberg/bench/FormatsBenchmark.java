package io.sheetberg.bench;

import io.sheetberg.workbook.ReadOptions;
import io.sheetberg.workbook.Workbooks;
import java.nio.file.Path;
import java.util.List;

/** Reads one table from each format but xlsx. Arguments choose formats; the default is all. */
public final class FormatsBenchmark {
  private FormatsBenchmark() {}

  public static void main(String[] arguments) throws Exception {
    for (Format format : Format.values()) {
      if (arguments.length == 0 || List.of(arguments).contains(format.label())) {
        Path file = format.file();
        Race<Digest> race =
            new Race<Digest>(format.label())
                .enter("Sheetberg", () -> Digest.of(Workbooks.open(file, ReadOptions.DEFAULT)));
        FormatPeers.enter(race, format, file).run();
      }
    }
  }
}
