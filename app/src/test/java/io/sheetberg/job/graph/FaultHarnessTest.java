package io.sheetberg.job.graph;

import static io.sheetberg.testing.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Sets;
import com.google.common.util.concurrent.Uninterruptibles;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.repair.Repair;
import io.sheetberg.testing.Cluster;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.Faults.Point;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;

/**
 * Changes files at random, strikes the job with a fault, and compares every table with the {@link
 * Sender}'s model, while a reader looks for part of a file. By default each fault strikes once;
 * {@code -Dfaults=300 -Dseed=7} makes a long run.
 */
class FaultHarnessTest extends SiteTest {
  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<String> savepoints = new ArrayList<>();

  /** Held while a table cannot be read, for want of a data file. */
  private final Object readable = new Object();

  private Sender sender;
  private Cluster cluster;
  private Cluster.Job job;

  private enum Fault {
    KILL_AT_A_RANDOM_MOMENT,
    KILL_BETWEEN_COMMITS,
    RESTART_FROM_CHECKPOINT,
    RESTART_FROM_OLD_SAVEPOINT,
    RESTART_WITHOUT_STATE,
    FAILED_WRITE,
    FULL_DISK,
    UNKNOWN_COMMIT_THAT_LANDED,
    UNKNOWN_COMMIT_THAT_DID_NOT,
    SECOND_JOB,
    DELETED_STAGED_FILE,
    DELETED_DATA_FILE,
    DELETED_ARCHIVED_FILE,
    CATALOG_REFUSES_FOR_GOOD
  }

  @Test
  void noRowIsLostOrDoubled() throws Exception {
    site.configure(Sender.CONFIG);
    sender = new Sender(site, random);
    AtomicBoolean isOver = new AtomicBoolean();
    CompletableFuture<Integer> reader =
        CompletableFuture.supplyAsync(() -> readUntil(isOver), task -> new Thread(task).start());
    try (Cluster started = new Cluster(folder.resolve("state"))) {
      cluster = started;
      job = start(null);
      for (Fault fault : plan()) {
        savepoints.add(job.savepoint());
        System.out.println("Fault " + savepoints.size() + ": " + fault);
        strike(fault);
        eventually().alias("after " + fault).untilAsserted(sender::assertTablesMatch);
      }
      job.close();
    } finally {
      isOver.set(true);
    }
    assertThat(reader.join()).as("looks by the reader").isPositive();
    sender.assertTablesMatch();
    assertThat(Repair.check(site.settings()).findings())
        .allMatch(finding -> finding.problem().startsWith("A commit has been open"));
  }

  private List<Fault> plan() {
    List<Fault> plan = new ArrayList<>();
    for (int i = 0; i < Integer.getInteger("faults", Fault.values().length); i++) {
      plan.add(Fault.values()[i % Fault.values().length]);
    }
    Collections.shuffle(plan, random);
    return plan;
  }

  private void strike(Fault fault) throws Exception {
    Supplier<RuntimeException> noSpace =
        () -> new UncheckedIOException(new IOException("No space left on device"));
    Supplier<RuntimeException> noAnswer =
        () -> new CommitStateUnknownException(new IOException("No answer"));
    switch (fault) {
      case KILL_AT_A_RANDOM_MOMENT ->
          kill(Point.WRITE, 1 + random.nextInt(3), Duration.ofMillis(random.nextInt(900)));
      case KILL_BETWEEN_COMMITS ->
          kill(Point.AFTER_COMMIT, 1, Duration.ofMillis(random.nextInt(50)));
      case RESTART_FROM_CHECKPOINT -> restart(job.checkpoint());
      case RESTART_FROM_OLD_SAVEPOINT -> restart(savepoints.get(random.nextInt(savepoints.size())));
      case RESTART_WITHOUT_STATE -> restart(null);
      case FAILED_WRITE -> fail(Point.WRITE, random.nextInt(3), 1, noSpace);
      case FULL_DISK -> fail(Point.WRITE, random.nextInt(3), 5 + random.nextInt(10), noSpace);
      case UNKNOWN_COMMIT_THAT_LANDED ->
          fail(Point.AFTER_COMMIT, 0, 1 + random.nextInt(4), noAnswer);
      case UNKNOWN_COMMIT_THAT_DID_NOT ->
          fail(Point.BEFORE_COMMIT, 0, 1 + random.nextInt(4), noAnswer);
      case SECOND_JOB -> race();
      case DELETED_STAGED_FILE -> deleteStagedFiles();
      case DELETED_DATA_FILE -> deleteDataFile();
      case DELETED_ARCHIVED_FILE -> deleteArchivedFile();
      case CATALOG_REFUSES_FOR_GOOD -> refuse();
    }
  }

  private void kill(Point point, int nth, Duration delay) throws Exception {
    job.close();
    sender.act();
    Victim.kill(site.configFile(), point, nth, delay);
    job = start(null);
  }

  /** Cancels the job once it has begun to write, and starts it with any parallelism. */
  private void restart(String state) throws Exception {
    CompletableFuture<Void> writing = new CompletableFuture<>();
    Faults.install(
        (point, subject) -> {
          if (point == Point.WRITE) {
            writing.complete(null);
          }
        });
    sender.act();
    writing.get(2, TimeUnit.MINUTES);
    Thread.sleep(random.nextInt(200));
    job.close();
    job = start(state);
    sender.maybeRetract();
  }

  private void fail(Point chosen, int skipped, int failures, Supplier<RuntimeException> failure) {
    AtomicInteger seen = new AtomicInteger();
    Faults.install(
        (point, subject) -> {
          int nth = point == chosen ? seen.incrementAndGet() : 0;
          if (nth > skipped && nth <= skipped + failures) {
            throw failure.get();
          }
        });
    sender.act();
    eventually().until(() -> seen.get() > skipped);
    sender.maybeRetract();
  }

  /** Deletes the data files that workers have written, just before their commit is checked. */
  private void deleteStagedFiles() {
    Queue<String> written = new ConcurrentLinkedQueue<>();
    AtomicBoolean isDue = new AtomicBoolean(true);
    Faults.install(
        (point, subject) -> {
          if (point == Point.WRITE && subject.matches(".*/(sales|prices)/data/.*")) {
            written.add(subject);
          } else if (point == Point.WRITE
              && subject.contains("/ingest_files/data/")
              && isDue.getAndSet(false)) {
            Set<String> committed = Sets.union(dataFiles("sales"), dataFiles("prices"));
            written.stream()
                .filter(file -> !committed.contains(file))
                .forEach(site.warehouse().files()::deleteFile);
          }
        });
    sender.act();
    eventually().until(() -> !isDue.get());
  }

  /** The job goes on meanwhile, and holds the corrections that need the file until the repair. */
  private void deleteDataFile() {
    sender.act();
    eventually().untilAsserted(sender::assertTablesMatch);
    String table =
        List.of("sales", "sales", "sales_invalid", "ingest_sheets").get(random.nextInt(4));
    List<String> files =
        List.copyOf(dataFiles(dataFiles(table).isEmpty() ? "ingest_sheets" : table));
    synchronized (readable) {
      site.warehouse().files().deleteFile(files.get(random.nextInt(files.size())));
      sender.actBeforeRetracting(this::repair);
    }
  }

  /** Only a file that is still in the landing area can be restored. */
  private void deleteArchivedFile() {
    sender.act();
    eventually().untilAsserted(sender::assertTablesMatch);
    List<String> restorable =
        site.rows("ingest_files", "status", "sha256", "source_file").stream()
            .map(Splitter.on('|')::splitToList)
            .filter(
                row ->
                    row.get(0).equals("loaded") && Files.exists(site.landing().resolve(row.get(2))))
            .map(row -> row.get(1))
            .toList();
    String sha256 = restorable.get(random.nextInt(restorable.size()));
    site.warehouse().store().delete("archive/" + sha256.substring(0, 2) + "/" + sha256);
    assertThat(Repair.check(site.settings()).isSound()).isFalse();
    repair();
  }

  private void repair() {
    eventually().ignoreExceptions().until(() -> Repair.mend(site.settings()).isSound());
  }

  /**
   * A table refuses every commit until the job has held the files that need it and left no commit
   * open. Once it takes commits again, the job loads them without being asked.
   */
  private void refuse() {
    boolean isOwnTable = random.nextBoolean();
    Faults.install(
        (point, table) -> {
          if (point == Point.BEFORE_COMMIT
              && table.matches(isOwnTable ? "sales|prices" : "ingest_sheets")) {
            throw new ValidationException("The catalog takes no such table");
          }
        });
    sender.actBeforeRetracting(
        () -> {
          sender.sendSales();
          eventually()
              .until(
                  () ->
                      site.statuses().stream().anyMatch(status -> status.endsWith("|held"))
                          && Journal.openSince(site.warehouse()).isEmpty());
          Faults.install(Faults.Hook.NONE);
        });
  }

  private Set<String> dataFiles(String table) {
    return site.warehouse().table(table).stream()
        .flatMap(found -> TableRows.plan(found, Expressions.alwaysTrue()).stream())
        .map(task -> task.file().location())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private void race() throws Exception {
    try (Cluster.Job second = start(null)) {
      second.checkpoint();
      sender.act();
      sender.maybeRetract();
      eventually().untilAsserted(sender::assertTablesMatch);
    }
  }

  private Cluster.Job start(String state) throws Exception {
    return cluster.start(site.job(Duration.ofMillis(100)), 1 + random.nextInt(3), state);
  }

  private int readUntil(AtomicBoolean isOver) {
    int looks = 0;
    for (; !isOver.get(); looks++) {
      long start;
      synchronized (readable) {
        start = System.nanoTime();
        sender.assertNoPartialFile();
      }
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofNanos(3 * (System.nanoTime() - start)).plusMillis(20));
    }
    return looks;
  }
}
