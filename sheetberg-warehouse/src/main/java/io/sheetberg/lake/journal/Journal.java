package io.sheetberg.lake.journal;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.support.Json;
import io.sheetberg.support.SetupException;
import io.sheetberg.support.Threads;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/**
 * Changes several tables as one, though no catalog commits across tables. Correctness rests on:
 *
 * <ol>
 *   <li>A generation's intent is stored, by a write that only one job can win, before any table
 *       changes. It names data files that are already written, so any job can carry it out.
 *   <li>Each table takes a generation once ({@link TableCommit}), so carrying out an intent again,
 *       or after a commit whose outcome is unknown, is safe.
 *   <li>The ledger changes last, and its generation is the warehouse's. No job decides anything
 *       before it has ended the intent that follows that generation.
 *   <li>An intent is removed only after the ledger has its generation. A slow job could then store
 *       that number again, so an intent counts only if the ledger is still behind it once it is
 *       read.
 *   <li>An intent is stored only once all its changes have been prepared. One that a table refuses
 *       all the same is undone ({@link IntentUndo}), so none stays open for good.
 * </ol>
 */
public final class Journal implements AutoCloseable {
  /** The ledger's table. */
  public static final String LEDGER = "ingest_files";

  private final Warehouse warehouse;
  private final ExecutorService threads = Threads.pool("commit", 6);

  public Journal(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /** The generation that the ledger has reached; 0 before the first file. */
  public static long generation(Warehouse warehouse) {
    return generation(warehouse, warehouse.table(LEDGER));
  }

  /** As {@link #generation(Warehouse)}, with the ledger's table in hand. */
  public static long generation(Warehouse warehouse, Optional<Table> ledger) {
    if (ledger.isEmpty() && isLedgerLost(warehouse)) {
      throw new SetupException(
          "The warehouse at %s has tables, but database %s of its catalog has no readable %s: the catalog was lost or the ledger was dropped or damaged. Run `sheetberg repair`, or check `catalog` and `database`."
              .formatted(warehouse.spec().location(), warehouse.spec().database(), LEDGER));
    }
    if (ledger.isPresent() && !warehouse.owns(ledger.get())) {
      throw new SetupException(
          "Database %s holds the ledger of another warehouse, at %s. Give this one its own `database`."
              .formatted(warehouse.spec().database(), ledger.get().location()));
    }
    return ledger.map(Generations::reached).orElse(0L);
  }

  /** When the generation that has begun and not ended began, if there is one. */
  public static Optional<Instant> openSince(Warehouse warehouse) {
    long done = generation(warehouse);
    return warehouse
        .store()
        .find(Intent.key(done + 1))
        .map(intent -> Instant.ofEpochMilli(intent.modifiedAt()));
  }

  /** Ends what a job began and did not end: finishes it or, if a table refuses, undoes it. */
  public void recover() {
    recover(RefusedChange.class::isInstance);
  }

  /** As {@link #recover}, but undoes an intent after any failure, even one that might pass. */
  public void recoverOrUndo() {
    recover(failure -> true);
  }

  /**
   * Makes the changes, the ledger's last.
   *
   * @param generation the one after that on which the changes were decided
   * @param deliveries kept in the {@link UndoneCommit}, should the generation be undone
   * @return false if another job has taken or ended that generation, so that the caller must catch
   *     up with the ledger and decide again
   * @throws RefusedChange if a table cannot take its change
   */
  public boolean commit(long generation, List<TableChange> changes, @Nullable String deliveries) {
    Map<String, TableCommit> prepared = new ConcurrentHashMap<>();
    try {
      Threads.map(threads, changes, change -> check(change, generation, prepared));
    } catch (RefusedChange e) {
      if (generation(warehouse) >= generation) {
        return false;
      }
      throw e;
    }
    Intent intent = new Intent(Warehouse.FORMAT_VERSION, changes, deliveries);
    if (!warehouse.store().create(Intent.key(generation), Json.write(intent))) {
      return false;
    }
    Ending ending = end(generation, intent, prepared, RefusedChange.class::isInstance);
    if (!ending.isCarriedOut() && ending.failure() != null) {
      throw ending.failure();
    }
    return ending.isCarriedOut();
  }

  @Override
  public void close() {
    Threads.stop(threads);
  }

  /** How an intent has ended, and the failure that made this job try to undo it. */
  private record Ending(boolean isCarriedOut, @Nullable RuntimeException failure) {}

  private void recover(Predicate<RuntimeException> isReasonToUndo) {
    while (true) {
      long next = generation(warehouse) + 1;
      Optional<Intent> open = Intent.read(warehouse, next);
      if (open.isEmpty()) {
        return;
      }
      end(next, open.get(), new ConcurrentHashMap<>(), isReasonToUndo);
    }
  }

  private TableChange check(
      TableChange change, long generation, Map<String, TableCommit> prepared) {
    String name = change.shape().table();
    Attempts.run(
            name,
            () -> {
              Optional<Table> table = warehouse.table(name);
              table.ifPresent(existing -> requireBehind(name, existing, generation));
              return TableCommit.prepare(warehouse, table, change, generation);
            })
        .ifPresent(commit -> prepared.put(name, commit));
    return change;
  }

  /** A table whose generation is ahead of the ledger's would skip its change as already made. */
  private void requireBehind(String name, Table table, long generation) {
    long reached = Generations.reached(table);
    if (reached >= generation
        && warehouse.store().find(Intent.key(reached)).isEmpty()
        && reached > generation(warehouse)) {
      throw new SetupException(
          "Table %s has files that %s does not list: the ledger was dropped or restored. Run `sheetberg repair`."
              .formatted(name, LEDGER));
    }
  }

  private Ending end(
      long generation,
      Intent intent,
      Map<String, TableCommit> prepared,
      Predicate<RuntimeException> isReasonToUndo) {
    IntentUndo undo = new IntentUndo(warehouse, generation, intent);
    Optional<Table> ledger = warehouse.table(LEDGER);
    boolean isOpen = ledger.filter(table -> Generations.isClosed(table, generation)).isEmpty();
    boolean hasChangedLedger = false;
    RuntimeException failure = null;
    if (isOpen) {
      try {
        makeAll(intent.beforeTheLedger(), generation, prepared);
        hasChangedLedger = make(intent.ofTheLedger(), generation, prepared);
      } catch (RuntimeException e) {
        if (!isReasonToUndo.test(e)) {
          throw e;
        }
        failure = e;
        undo.begin(e);
      }
      ledger = hasChangedLedger ? ledger : warehouse.table(LEDGER);
    }
    long undone = ledger.map(Generations::undone).orElse(0L);
    // A job that was making changes meanwhile takes them back too, in case it was the slowest.
    if (undone == generation && (isOpen || generation(warehouse, ledger) < generation)) {
      undo.finish(ledger.orElseThrow());
    }
    warehouse.store().delete(Intent.key(generation));
    return new Ending(isOpen && undone < generation, failure);
  }

  /**
   * Waits for all, also after a failure, so that no commit is under way when the undoing begins.
   */
  private void makeAll(
      List<TableChange> changes, long generation, Map<String, TableCommit> prepared) {
    List<RuntimeException> failures = new CopyOnWriteArrayList<>();
    Threads.map(
        threads,
        changes,
        change -> {
          try {
            return make(change, generation, prepared);
          } catch (RuntimeException e) {
            return failures.add(e);
          }
        });
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
  }

  /** Returns false if the table turned out to have had the generation already. */
  private boolean make(TableChange change, long generation, Map<String, TableCommit> prepared) {
    String name = change.shape().table();
    return Attempts.run(
        name,
        () -> {
          Optional<TableCommit> commit =
              Optional.ofNullable(prepared.remove(name))
                  .or(
                      () ->
                          TableCommit.prepare(
                              warehouse, warehouse.table(name), change, generation));
          commit.ifPresent(TableCommit::commit);
          return commit.isPresent();
        });
  }

  /** Only the first generation, while it is open, leaves tables without a ledger. */
  public static boolean isLedgerLost(Warehouse warehouse) {
    return !warehouse.metadataFiles("").isEmpty()
        && warehouse.store().find(Intent.key(1)).isEmpty()
        && warehouse.table(LEDGER).isEmpty();
  }
}
