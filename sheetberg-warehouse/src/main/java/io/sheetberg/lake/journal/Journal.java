package io.sheetberg.lake.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.aws.AccessDenied;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.support.Json;
import io.sheetberg.support.SetupException;
import io.sheetberg.support.Threads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.Tasks;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Changes several tables as one, though no catalog commits across tables. Correctness rests on:
 *
 * <ol>
 *   <li>A generation's intent is stored, by a write that only one job can win, before any table
 *       changes. It names data files that are already written, so any job can carry it out.
 *   <li>Each table takes a generation once ({@link TableCommit}), so carrying out an intent again,
 *       or after a commit whose outcome is unknown, is safe.
 *   <li>The ledger changes last, and its generation is the warehouse's. No job decides anything
 *       before it has carried out the intent that follows that generation.
 *   <li>An intent is removed only after the ledger has its generation. A slow job could then store
 *       that number again, so an intent counts only if the ledger is still behind it once it is
 *       read.
 * </ol>
 */
public final class Journal implements AutoCloseable {
  /** The ledger's table. */
  public static final String LEDGER = "ingest_files";

  private static final Logger LOG = LoggerFactory.getLogger(Journal.class);
  private static final int RETRIES = 6;

  private final Warehouse warehouse;
  private final ExecutorService threads = Threads.pool("commit", 6);

  /** The changes of one generation; the last is the ledger's. */
  record Intent(
      @JsonProperty("format") int format, @JsonProperty("changes") List<TableChange> changes) {}

  public Journal(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** The generation that the ledger has reached; 0 before the first file. */
  public static long generation(Warehouse warehouse, Optional<Table> ledger) {
    if (ledger.isPresent() && !warehouse.owns(ledger.get())) {
      throw new SetupException(
          "Database %s holds the ledger of another warehouse, at %s. Give this one its own `database`."
              .formatted(warehouse.spec().database(), ledger.get().location()));
    }
    return ledger.map(TableCommit::generation).orElse(0L);
  }

  /** Whether a generation has begun and not ended. */
  public static boolean hasOpenIntent(Warehouse warehouse) {
    long done = generation(warehouse, warehouse.table(LEDGER));
    return warehouse.store().find(key(done + 1)).isPresent();
  }

  /** Finishes what a job began and did not end. */
  public void recover() {
    long done = generation();
    for (Optional<byte[]> stored = warehouse.store().read(key(done + 1));
        stored.isPresent();
        stored = warehouse.store().read(key(done + 1))) {
      carryOut(done + 1, Json.read(stored.get(), Intent.class));
      done = generation();
    }
  }

  /**
   * Makes the changes, the ledger's last.
   *
   * @param generation the one after that on which the changes were decided
   * @return false, with nothing changed, if another job has taken that generation
   */
  public boolean commit(long generation, List<TableChange> changes) {
    Threads.map(threads, changes, change -> requireBehind(change, generation));
    Intent intent = new Intent(Warehouse.FORMAT_VERSION, changes);
    if (!warehouse.store().create(key(generation), Json.write(intent))) {
      return false;
    }
    return carryOut(generation, intent);
  }

  @Override
  public void close() {
    Threads.stop(threads);
  }

  /** A table whose generation is ahead of the ledger's would skip its change as already made. */
  private TableChange requireBehind(TableChange change, long generation) {
    String table = change.shape().table();
    long reached = warehouse.table(table).map(TableCommit::generation).orElse(0L);
    if (reached >= generation
        && warehouse.store().find(key(reached)).isEmpty()
        && reached > generation()) {
      throw new SetupException(
          "Table %s has files that %s does not list: the ledger was dropped or restored. Restore it, or load into a new warehouse."
              .formatted(table, LEDGER));
    }
    return change;
  }

  private boolean carryOut(long generation, Intent intent) {
    if (intent.format() > Warehouse.FORMAT_VERSION) {
      throw new SetupException("A newer release has begun a commit here. Upgrade Sheetberg.");
    }
    boolean isOpen = generation() < generation;
    if (isOpen) {
      List<TableChange> changes = intent.changes();
      Threads.map(
          threads, changes.subList(0, changes.size() - 1), change -> make(change, generation));
      make(changes.get(changes.size() - 1), generation);
    }
    warehouse.store().delete(key(generation));
    return isOpen;
  }

  private TableChange make(TableChange change, long generation) {
    Tasks.foreach(change)
        .retry(RETRIES)
        .exponentialBackoff(50, 5_000, Duration.ofMinutes(30).toMillis(), 2)
        .shouldRetryTest(
            e -> {
              LOG.info("A commit to {} did not go through", change.shape().table(), e);
              return !(e instanceof SetupException)
                  && !AccessDenied.caused(e)
                  && !Thread.currentThread().isInterrupted();
            })
        .run(same -> TableCommit.attempt(warehouse, same, generation));
    return change;
  }

  private long generation() {
    return generation(warehouse, warehouse.table(LEDGER));
  }

  private static String key(long generation) {
    return Warehouse.OWN_FILES + "intents/" + generation + ".json";
  }
}
