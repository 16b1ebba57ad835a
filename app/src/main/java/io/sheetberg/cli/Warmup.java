package io.sheetberg.cli;

import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.FileTask;
import io.sheetberg.load.Loader;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Store;
import io.sheetberg.support.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.commons.io.FileUtils;

/**
 * Loads a tiny file into a throw-away warehouse while the cluster starts, so that the first real
 * file does not wait for the readers, writers and catalog to be initialised.
 *
 * <p>Measured on two cores: the first file of a {@code watch} takes 0.6 s of processor time with
 * this, and 1.7 s without. An {@code ingest} of one file ends 0.35 s sooner, for 0.15 s more
 * processor time.
 */
final class Warmup {
  private static final String NAME = "warmup 2025-01.csv";
  private static final String TEXT = "Item,Day,Amount\nTea,2025-01-02,1.5\nTotal,,1.5\n";

  private Warmup() {}

  /**
   * For {@code ingest}, on a spare core while Flink starts. Its files are waiting, so no commit.
   */
  static void read() {
    inScratch((coordinator, bundle) -> {});
  }

  /** For {@code watch}, before it announces that it is ready. */
  static void readAndCommit() {
    inScratch((coordinator, bundle) -> coordinator.load(Config.EMPTY, List.of(bundle), List.of()));
  }

  private static void inScratch(BiConsumer<Coordinator, Bundle> commit) {
    try {
      Path folder = Files.createTempDirectory("sheetberg-");
      try {
        load(folder, commit);
      } finally {
        FileUtils.deleteQuietly(folder.toFile());
      }
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to the temporary directory: " + e, e);
    }
  }

  private static void load(Path folder, BiConsumer<Coordinator, Bundle> commit) throws IOException {
    Files.writeString(folder.resolve(NAME), TEXT);
    Settings settings = Settings.load(null, folder.resolve("warehouse").toString());
    try (Store landing = Store.at(folder.toString());
        Warehouse warehouse = Warehouse.create(settings.warehouse());
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      FileTask task =
          new FileTask(folder.toString(), landing.find(NAME).orElseThrow(), NAME, false, 0, "", 0);
      byte[] handed = Json.write(loader.readDelivered(Config.EMPTY, List.of(task)));
      commit.accept(coordinator, Json.read(handed, Bundle.class));
    }
  }
}
