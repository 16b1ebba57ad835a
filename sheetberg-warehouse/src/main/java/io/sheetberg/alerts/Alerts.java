package io.sheetberg.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * Sends digests of {@code ingest_events}. The warehouse records the generation up to which they
 * have been sent, and does so afterwards: a crash may repeat a digest, and cannot lose one. For one
 * thread.
 */
public final class Alerts {
  private static final String SENT_KEY = Warehouse.OWN_FILES + "alerted";
  private static final Duration LEAST_GAP = Duration.ofMinutes(5);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

  private final Warehouse warehouse;
  private final BiConsumer<String, String> publisher;
  private final InstantSource clock;
  private final StandingCautions standing;
  private Instant sentAt = Instant.MIN;
  private Instant lookedAt;
  private long seen;

  /**
   * @param publisher takes a subject and a message
   */
  public Alerts(Warehouse warehouse, BiConsumer<String, String> publisher, InstantSource clock) {
    this.warehouse = warehouse;
    this.publisher = publisher;
    this.clock = clock;
    this.standing = new StandingCautions(warehouse);
    this.lookedAt = clock.instant();
    this.seen =
        warehouse.store().read(SENT_KEY).map(b -> Long.parseLong(new String(b, UTF_8))).orElse(0L);
  }

  /** Takes the cautions that stand now. The next digest has those that no event has announced. */
  public void note(List<Caution> cautions) {
    standing.update(cautions);
  }

  /** Sends what there is, unless a digest has gone out lately. */
  public void whenIdle() {
    if (clock.instant().isAfter(sentAt.plus(LEAST_GAP))) {
      send();
    }
  }

  /** Sends what there is only if the job has not been idle for long, as in a backfill. */
  public void whenBusy() {
    if (clock.instant().isAfter(lookedAt.plus(LONGEST_WAIT))) {
      send();
    }
  }

  /** Sends what there is. */
  public void send() {
    lookedAt = clock.instant();
    long after = seen;
    Digest digest = new Digest();
    warehouse.table(AuditTables.EVENTS.table()).ifPresent(events -> read(events, after, digest));
    standing.addNew(digest);
    if (!digest.isEmpty()) {
      String database = warehouse.spec().database();
      String query =
          seen == after
              ? "select * from ingest_health where state <> 'ok'"
              : "select * from ingest_events where generation between %s and %s"
                  .formatted(after + 1, seen);
      publisher.accept(digest.subject(database), digest.message(query));
      warehouse.store().write(SENT_KEY, Long.toString(seen).getBytes(UTF_8));
      sentAt = lookedAt;
    }
    standing.markSent();
  }

  private void read(Table events, long after, Digest digest) {
    Schema columns =
        events.schema().select(Lineage.FILE, "table_name", "column_name", "kind", "generation");
    for (FileScanTask task : TableRows.plan(events, Expressions.greaterThan("generation", after))) {
      TableRows.read(
          events,
          task,
          columns,
          row -> {
            if (row.getLong(4) > after) {
              seen = Math.max(seen, row.getLong(4));
              digest.add(row.getString(3).toString(), text(row, 1), text(row, 2), text(row, 0));
            }
          });
    }
  }

  private static @Nullable String text(RowData row, int column) {
    return row.isNullAt(column) ? null : row.getString(column).toString();
  }
}
