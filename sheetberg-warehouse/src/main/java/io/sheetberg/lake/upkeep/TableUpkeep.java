package io.sheetberg.lake.upkeep;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Generations;
import io.sheetberg.lake.journal.Journal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.util.PropertyUtil;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The upkeep of one table: compaction, snapshot expiry and orphan files. Iceberg itself removes old
 * metadata files, as the table's properties ask. To a job's commits this is like another engine's
 * work, so any worker can do it at any time. Where there is nothing to do it commits nothing.
 *
 * @param removesOrphans whether to list the table's folder too, which is done once a day
 * @param now in milliseconds from 1970
 */
public record TableUpkeep(String table, boolean removesOrphans, long now) {
  private static final Logger LOG = LoggerFactory.getLogger(TableUpkeep.class);

  /** Takes each step, even after one has failed, and returns what went wrong first. */
  public Optional<String> run(Warehouse warehouse) {
    Instant at = Instant.ofEpochMilli(now);
    List<String> failures = new ArrayList<>();
    step(warehouse, Compaction::run, failures);
    step(
        warehouse,
        found -> {
          // Undoing an open commit needs the snapshot before it.
          if (mayDeleteFiles(found) && !isAheadOfLedger(warehouse, found)) {
            SnapshotExpiry.run(found, at);
          }
        },
        failures);
    if (removesOrphans) {
      step(
          warehouse,
          found -> {
            if (mayDeleteFiles(found)) {
              OrphanCleaner.remove(warehouse, found, at);
            }
          },
          failures);
    }
    return failures.stream().findFirst();
  }

  /** The event for a failure of this upkeep. */
  public Event failed(String cause) {
    return CautionKind.UPKEEP_FAILED.event(
        table,
        null,
        "The upkeep of table %s has failed, and is tried again later. %s".formatted(table, cause));
  }

  private void step(Warehouse warehouse, Consumer<Table> step, List<String> failures) {
    try {
      warehouse.ownTable(table).ifPresent(step);
    } catch (CommitFailedException | ValidationException e) {
      LOG.info("Table {} changed during its upkeep, which waits for the next time", table, e);
    } catch (RuntimeException e) {
      LOG.warn("The upkeep of table {} failed", table, e);
      failures.add(Objects.requireNonNullElse(e.getMessage(), e.toString()));
    }
  }

  private static boolean mayDeleteFiles(Table table) {
    return PropertyUtil.propertyAsBoolean(table.properties(), TableProperties.GC_ENABLED, true);
  }

  private static boolean isAheadOfLedger(Warehouse warehouse, Table table) {
    return Generations.reached(table) > Journal.generation(warehouse);
  }
}
