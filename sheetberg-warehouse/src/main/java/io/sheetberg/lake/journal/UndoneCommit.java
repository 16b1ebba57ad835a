package io.sheetberg.lake.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.support.Json;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is kept of a generation that was undone.
 *
 * @param deliveries see {@link Journal#commit}; the next generation decides those files again
 */
public record UndoneCommit(
    @JsonProperty("reason") String reason,
    @JsonProperty("deliveries") @Nullable String deliveries) {
  /** Reads the record of a generation, if it was undone. */
  public static Optional<UndoneCommit> read(Warehouse warehouse, long generation) {
    return warehouse.store().read(key(generation)).map(json -> Json.read(json, UndoneCommit.class));
  }

  /** The event that the next generation records. */
  public Event event() {
    return CautionKind.COMMIT_UNDONE.event(null, null, "A commit was undone. " + reason);
  }

  void write(Warehouse warehouse, long generation) {
    warehouse.store().write(key(generation), Json.write(this));
  }

  private static String key(long generation) {
    return Warehouse.OWN_FILES + "undone/" + generation + ".json";
  }
}
