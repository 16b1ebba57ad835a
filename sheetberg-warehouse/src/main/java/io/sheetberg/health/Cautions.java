package io.sheetberg.health;

import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import java.util.List;

/** The checks that find cautions. A new one is added here, and its kind to {@link CautionKind}. */
final class Cautions {
  private Cautions() {}

  static List<CautionCheck> checks(Warehouse warehouse, Config config) {
    return List.of(
        new StuckWarehouse(warehouse),
        new UnloadedFiles(config),
        new FileCautions(config),
        new TableCautions(),
        new LookAlikes(warehouse, config),
        new OverdueFiles(warehouse, config));
  }
}
