package io.sheetberg.cli;

import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.lake.Json;
import io.sheetberg.lake.Warehouse;
import io.sheetberg.landing.Settings;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.FileTask;
import io.sheetberg.load.Loader;
import io.sheetberg.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;

/**
 * Loads a tiny file into a throw-away warehouse while the cluster starts, so that the first real
 * file does not wait for the readers, writers and catalog to be initialised.
 */
final class Warmup {
  private static final String NAME = "warmup 2025-01.csv";
  private static final String TEXT = "Item,Day,Amount\nTea,2025-01-02,1.5\nTotal,,1.5\n";

  private Warmup() {}

  static void run() throws IOException {
    Path folder = Files.createTempDirectory("sheetberg-");
    Files.writeString(folder.resolve(NAME), TEXT);
    Settings settings = Settings.load(null, folder.resolve("warehouse").toString());
    try (Store landing = Store.at(folder.toString());
        Warehouse warehouse = Warehouse.create(settings.warehouse());
        Loader loader = new Loader(warehouse);
        Coordinator coordinator = new Coordinator(warehouse, loader)) {
      FileTask task =
          new FileTask(folder.toString(), landing.find(NAME).orElseThrow(), NAME, false, 0, "", 0);
      byte[] handed = Json.write(loader.readDelivered(Config.EMPTY, List.of(task)));
      coordinator.load(Config.EMPTY, List.of(Json.read(handed, Bundle.class)), List.of());
    } finally {
      FileUtils.deleteQuietly(folder.toFile());
    }
  }
}
