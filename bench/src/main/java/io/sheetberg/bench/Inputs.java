package io.sheetberg.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.function.Consumer;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** The benchmarks' files and folders. Each is made from a fixed seed, on first use. */
final class Inputs {
  static final long SEED = 20_250_131;
  static final int SMALL_FILE_ROWS = 20;
  private static final Path FOLDER = Path.of("bench", "target", "inputs").toAbsolutePath();

  interface Maker {
    void make(Path path) throws IOException;
  }

  private Inputs() {}

  static Path cached(String name, Maker maker) throws IOException {
    Path path = Files.createDirectories(FOLDER).resolve(name);
    if (!Files.exists(path)) {
      Path unfinished = FOLDER.resolve(name + ".unfinished");
      delete(unfinished);
      maker.make(unfinished);
      Files.move(unfinished, path);
    }
    return path;
  }

  /** A few orders, different for each number. */
  static Path smallFile(int number) throws IOException {
    Random random = new Random(SEED + number);
    return cached(
        "small_" + number + ".xlsx",
        file ->
            workbook(
                file,
                sheet -> {
                  sheet.value(0, 0, "Order");
                  sheet.value(0, 1, "Customer");
                  sheet.value(0, 2, "Amount");
                  for (int row = 1; row <= SMALL_FILE_ROWS; row++) {
                    sheet.value(row, 0, "O" + number + "-" + row);
                    sheet.value(row, 1, "Customer " + random.nextInt(20_000));
                    sheet.value(row, 2, random.nextInt(10_000_000) / 100.0);
                  }
                }));
  }

  /** Writes with fastexcel, since POI takes minutes over thousands of small workbooks. */
  static void workbook(Path file, Consumer<Worksheet> content) throws IOException {
    try (OutputStream out = Files.newOutputStream(file);
        Workbook workbook = new Workbook(out, "Benchmark", "1.0")) {
      content.accept(workbook.newWorksheet("Sheet1"));
    }
  }

  static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }
}
