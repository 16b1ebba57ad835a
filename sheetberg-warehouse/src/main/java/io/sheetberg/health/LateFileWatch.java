package io.sheetberg.health;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.expect.LateFile;
import io.sheetberg.expect.LateFiles;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.DamagedTableException;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.IntConsumer;

/** Records a {@code file_late} event for each file that has become overdue. For one thread. */
public final class LateFileWatch {
  private final Warehouse warehouse;
  private final Coordinator coordinator;
  private final InstantSource clock;
  private final IntConsumer count;
  private List<Object> lastChecked = List.of();

  /** After each look, {@code count} hears how many files are late. */
  public LateFileWatch(
      Warehouse warehouse, Coordinator coordinator, InstantSource clock, IntConsumer count) {
    this.warehouse = warehouse;
    this.coordinator = coordinator;
    this.clock = clock;
    this.count = count;
  }

  /** To be called only when every file in the landing area has been decided. */
  public void check(Config config) {
    if (!LateFiles.isAnyExpected(config)) {
      count.accept(0);
      return;
    }
    // Files fall due on the hour.
    Instant hour = clock.instant().truncatedTo(ChronoUnit.HOURS);
    List<Object> state = List.of(hour, config.fingerprint(), coordinator.ledger().generation());
    if (!state.equals(lastChecked)) {
      coordinator.record(config, () -> unrecorded(config, hour));
      lastChecked = state;
    }
  }

  private List<Event> unrecorded(Config config, Instant hour) {
    try {
      List<LateFile> late = LateFiles.find(warehouse, config, hour);
      count.accept(late.size());
      return LateFiles.unrecorded(warehouse, late);
    } catch (DamagedTableException damage) {
      // The same search fails for the cautions, which then tell of the damage. Loading goes on.
      return List.of();
    }
  }
}
