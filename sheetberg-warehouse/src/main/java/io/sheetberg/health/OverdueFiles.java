package io.sheetberg.health;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.contract.Config;
import io.sheetberg.expect.LateFile;
import io.sheetberg.expect.LateFiles;
import io.sheetberg.lake.catalog.Warehouse;
import java.time.Instant;
import java.util.List;

/** The files that a contract's {@code expect} is still waiting for. */
record OverdueFiles(Warehouse warehouse, Config config) implements CautionCheck {
  @Override
  public List<Caution> cautions(Overview overview) {
    return LateFiles.find(warehouse, config, Instant.now()).stream()
        .map(OverdueFiles::caution)
        .toList();
  }

  private static Caution caution(LateFile late) {
    return new Caution(
        CautionKind.FILE_LATE, late.table(), List.of(late.period()), null, late.message());
  }
}
