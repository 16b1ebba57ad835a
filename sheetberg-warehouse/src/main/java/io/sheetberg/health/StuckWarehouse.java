package io.sheetberg.health;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.rows.DamagedTableException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what keeps a warehouse from loading, as far as the catalog and the journal show it. */
record StuckWarehouse(Warehouse warehouse) implements CautionCheck {
  /** A job's commit, with all its retries, ends sooner. */
  private static final Duration LONGEST_COMMIT = Duration.ofMinutes(2);

  @Override
  public List<Caution> cautions(Overview overview) {
    List<Caution> cautions = new ArrayList<>();
    Journal.openSince(warehouse)
        .filter(since -> since.isBefore(Instant.now().minus(LONGEST_COMMIT)))
        .map(
            since ->
                "A commit has been open since %s. Until it ends, nothing else loads and the tables may disagree. `sheetberg repair` finishes or undoes it."
                    .formatted(since.truncatedTo(ChronoUnit.SECONDS)))
        .ifPresent(message -> cautions.add(stuck(null, message)));
    Set<String> listed = Set.copyOf(warehouse.tableNames());
    for (TableOverview table : overview.tables()) {
      if (!listed.contains(table.name())) {
        cautions.add(
            stuck(
                table.name(),
                "The catalog does not list this table, so its new files are held. Run `sheetberg repair`."));
      }
    }
    return cautions;
  }

  static Caution caution(DamagedTableException damage) {
    return stuck(damage.table(), String.valueOf(damage.getMessage()));
  }

  private static Caution stuck(@Nullable String table, String message) {
    return new Caution(CautionKind.WAREHOUSE_STUCK, table, List.of(), null, message);
  }
}
