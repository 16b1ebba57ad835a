package io.sheetberg.bench;

import com.google.common.collect.Lists;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.Bundling;
import io.sheetberg.load.FileTask;
import io.sheetberg.load.Loader;
import io.sheetberg.store.Store;
import io.sheetberg.store.StoredFile;
import io.sheetberg.support.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.iceberg.SnapshotSummary;

/**
 * The most that the one committer can take. Workers are simulated: every bundle is read beforehand,
 * so that the committer always finds a full queue.
 */
final class CommitterBenchmark {
  private static final Path FOLDER = Path.of("bench", "target", "committer").toAbsolutePath();

  /** As many as the job's committer takes at once. */
  private static final int BUNDLES_IN_A_COMMIT = 32;

  /** In seconds. Processor time is that of all threads, and depends little on other processes. */
  private record Moment(double clock, double processor) {
    static Moment now() {
      Duration used = ProcessHandle.current().info().totalCpuDuration().orElseThrow();
      return new Moment(System.nanoTime() / 1e9, used.toNanos() / 1e9);
    }
  }

  private CommitterBenchmark() {}

  static void run() throws IOException {
    measure(1_000, 100);
    Report.line("  (That was to warm up.)");
    measure(8_000, 100);
    measure(1_000, 5_000);
    measure(32, 200_000);
  }

  private static void measure(int files, int rows) throws IOException {
    Inputs.delete(FOLDER);
    Path landing = Files.createDirectories(FOLDER.resolve("landing"));
    WarehouseSpec spec = new WarehouseSpec(FOLDER.resolve("lake").toString(), Map.of(), "bench");
    try (Warehouse warehouse = Warehouse.create(spec);
        Store area = Store.at(landing.toString());
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      List<FileTask> tasks = new ArrayList<>();
      for (int file = 0; file <= files; file++) {
        StoredFile stored = area.find(write(landing, file, rows)).orElseThrow();
        tasks.add(new FileTask(landing.toString(), stored, stored.key(), false, 0, "", 0));
      }
      Bundle first = loader.readDelivered(Config.EMPTY, List.of(tasks.remove(0)));
      coordinator.load(Config.EMPTY, List.of(first), List.of());

      Moment start = Moment.now();
      List<byte[]> results =
          Bundling.of(tasks, task -> task.file().size(), 1).stream()
              .map(bundle -> Json.write(loader.readDelivered(Config.EMPTY, bundle)))
              .toList();
      Moment read = Moment.now();

      for (List<byte[]> together : Lists.partition(results, BUNDLES_IN_A_COMMIT)) {
        List<Bundle> bundles =
            together.stream().map(json -> Json.read(json, Bundle.class)).toList();
        coordinator.load(Config.EMPTY, bundles, List.of());
      }
      Moment committed = Moment.now();

      Map<String, String> table =
          warehouse.table("sales").orElseThrow().currentSnapshot().summary();
      Report.agree(
          "The table",
          (files + 1L) * rows,
          Long.valueOf(table.get(SnapshotSummary.TOTAL_RECORDS_PROP)));
      Report.line("  %,d files of %,d rows", files, rows);
      report(
          "the clock", files, rows, read.clock() - start.clock(), committed.clock() - read.clock());
      report(
          "processor time",
          files,
          rows,
          read.processor() - start.processor(),
          committed.processor() - read.processor());
    }
  }

  private static void report(String by, int files, int rows, double reading, double committing) {
    Report.line(
        "    by %-15s %,7.0f files/s %,12.0f rows/s; one worker %,5.0f files/s; feeds %.0f workers",
        by,
        files / committing,
        (double) files * rows / committing,
        files / reading,
        reading / committing);
  }

  private static String write(Path landing, int file, int rows) throws IOException {
    LocalDate day = LocalDate.of(1980, 1, 1).plusDays(file);
    String name = "sales_" + day + ".csv";
    Random random = new Random(file);
    try (Writer out = Files.newBufferedWriter(landing.resolve(name))) {
      out.write("Order,Day,Customer,Quantity,Amount\n");
      for (int row = 0; row < rows; row++) {
        out.write("SO-" + file + "-" + row + "," + day + ",Customer " + random.nextInt(500) + ",");
        out.write((1 + random.nextInt(20)) + "," + (100 + random.nextInt(99_900)) / 100.0 + "\n");
      }
    }
    return name;
  }
}
