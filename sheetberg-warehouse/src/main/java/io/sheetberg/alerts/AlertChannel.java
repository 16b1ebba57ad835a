package io.sheetberg.alerts;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.Caution;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.ledger.AuditTables;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * Sends digests of {@code ingest_events} to one place. The warehouse records the generation up to
 * which they have been sent, and does so afterwards: a crash may repeat a digest, and cannot lose
 * one. For one thread.
 */
final class AlertChannel {
  private static final Duration LEAST_GAP = Duration.ofMinutes(5);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

  private final Warehouse warehouse;
  private final String sentKey;
  private final BiConsumer<String, String> publisher;
  private final InstantSource clock;
  private final StandingCautions standing;
  private Instant triedAt = Instant.MIN;
  private Instant lookedAt;
  private long seen;

  /**
   * @param name names its records in the warehouse
   * @param publisher takes a subject and a message
   */
  AlertChannel(
      Warehouse warehouse, String name, BiConsumer<String, String> publisher, InstantSource clock) {
    this.warehouse = warehouse;
    this.sentKey = Warehouse.OWN_FILES + name;
    this.publisher = publisher;
    this.clock = clock;
    this.standing = new StandingCautions(warehouse, sentKey + "-cautions");
    this.lookedAt = clock.instant();
    this.seen = warehouse.store().readText(sentKey).map(Long::valueOf).orElse(0L);
  }

  /** Takes the cautions that stand now. The next digest has those that no event has announced. */
  void note(List<Caution> cautions) {
    standing.update(cautions);
  }

  /** Sends what there is, unless a digest has been tried lately. */
  void whenIdle() {
    if (clock.instant().isAfter(triedAt.plus(LEAST_GAP))) {
      send();
    }
  }

  /** Sends what there is only if the job has not been idle for long, as in a backfill. */
  void whenBusy() {
    if (clock.instant().isAfter(lookedAt.plus(LONGEST_WAIT))) {
      send();
    }
  }

  /** Sends what there is. */
  void send() {
    lookedAt = clock.instant();
    long after = seen;
    Digest digest = new Digest();
    long last =
        warehouse
            .table(AuditTables.EVENTS.table())
            .map(events -> read(events, digest))
            .orElse(after);
    standing.addNew(digest);
    if (!digest.isEmpty()) {
      String database = warehouse.spec().database();
      String query =
          last == after
              ? "select * from ingest_health where state <> 'ok'"
              : "select * from ingest_events where generation between %s and %s"
                  .formatted(after + 1, last);
      triedAt = lookedAt;
      publisher.accept(digest.subject(database), digest.message(query));
      warehouse.store().writeText(sentKey, Long.toString(last));
    }
    seen = last;
    standing.markSent();
  }

  /** Adds the events that have not been sent, and returns the generation of the last. */
  private long read(Table events, Digest digest) {
    Schema columns =
        events
            .schema()
            .select(Lineage.FILE, "table_name", "column_name", "kind", "message", "generation");
    long[] last = {seen};
    TableRows.read(
        events,
        Expressions.greaterThan("generation", seen),
        columns,
        row -> {
          if (row.getLong(5) > seen) {
            last[0] = Math.max(last[0], row.getLong(5));
            String kind = row.getString(3).toString();
            // A late file has no name. Its message quotes no cell but the sender's.
            boolean isLate = kind.equals(CautionKind.FILE_LATE.toString());
            digest.add(kind, text(row, 1), text(row, 2), text(row, isLate ? 4 : 0));
          }
        });
    return last[0];
  }

  private static @Nullable String text(RowData row, int column) {
    return row.isNullAt(column) ? null : row.getString(column).toString();
  }
}
