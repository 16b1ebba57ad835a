package io.sheetberg.bench;

import com.google.common.io.MoreFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Each shape of workbook and each format, with a contract and without, loaded by one warm job. */
final class ShapesBenchmark {
  private static final List<XlsxShape> SHAPES =
      List.of(
          XlsxShape.SHORT,
          XlsxShape.TALL,
          XlsxShape.INLINE_STRINGS,
          XlsxShape.UNIQUE_STRINGS,
          XlsxShape.WIDE,
          XlsxShape.SPARSE,
          XlsxShape.HALF_INVALID);

  private record Input(String name, Path file, long records, String columns) {
    String path(String folder) {
      return folder + "/" + folder + "." + MoreFiles.getFileExtension(file);
    }
  }

  private ShapesBenchmark() {}

  static void run() throws Exception {
    List<Input> inputs = new ArrayList<>();
    for (XlsxShape shape : SHAPES) {
      inputs.add(new Input(shape.label(), shape.file(), shape.records(), shape.contractColumns()));
    }
    for (Format format : Format.values()) {
      inputs.add(
          new Input(format.label(), format.headedFile(), Format.ROWS, Format.contractColumns()));
    }
    List<String> contracts =
        inputs.stream()
            .map(input -> Site.contract(typed(input), "columns: " + input.columns()))
            .toList();
    try (Site site = new Site(contracts);
        Watch watch = new Watch(site, site.command("watch", "--interval", "50ms"))) {
      watch.load(XlsxShape.TALL.file(), "warm_up.xlsx");
      double least = watch.load(Inputs.smallFile(0), "small.xlsx");
      Report.seconds("a small file, which is the wait in each time below", least);
      Report.line("  %-20s %10s %12s %12s", "", "records", "contract", "none");
      for (Input input : inputs) {
        double typed = watch.load(input.file(), input.path(typed(input)));
        double inferred = watch.load(input.file(), input.path("inferred_" + name(input)));
        Report.line(
            "  %-20s %,10d %10.2f s %10.2f s", input.name(), input.records(), typed, inferred);
      }
      Report.line("  live heap afterwards: %d MB", watch.liveHeap());
      Report.agree(
          "Sheetberg",
          "" + 2 * inputs.stream().mapToLong(Input::records).sum(),
          site.sql(
              "select sum(rows_valid + rows_invalid) from ingest_files where source_file like '%/%'"));
    }
  }

  private static String typed(Input input) {
    return "typed_" + name(input);
  }

  /** Without what would pass for a period, or for the name of a table of invalid rows. */
  private static String name(Input input) {
    return input.name().replace("_", "").replace("1252", "western");
  }
}
