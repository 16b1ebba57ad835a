package io.sheetberg.lake.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.support.Json;
import io.sheetberg.support.SetupException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What one generation is to do.
 *
 * @param changes the last is the ledger's
 * @param deliveries the writer's note of the files that it decides, in case they must be read again
 */
record Intent(
    @JsonProperty("format") int format,
    @JsonProperty("changes") List<TableChange> changes,
    @JsonProperty("deliveries") @Nullable String deliveries) {
  static String key(long generation) {
    return Warehouse.OWN_FILES + "intents/" + generation + ".json";
  }

  static Optional<Intent> read(Warehouse warehouse, long generation) {
    Optional<Intent> stored =
        warehouse.store().read(key(generation)).map(json -> Json.read(json, Intent.class));
    if (stored.isPresent() && stored.get().format() > Warehouse.FORMAT_VERSION) {
      throw new SetupException("A newer release has begun a commit here. Upgrade Sheetberg.");
    }
    return stored;
  }

  List<TableChange> beforeTheLedger() {
    return changes.subList(0, changes.size() - 1);
  }

  TableChange ofTheLedger() {
    return changes.get(changes.size() - 1);
  }
}
