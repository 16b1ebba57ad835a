package io.sheetberg.job.graph;

import static io.sheetberg.testing.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sheetberg.testing.Cluster;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.Faults.Point;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.junit.jupiter.api.Test;

/**
 * Changes files at random, strikes the job with a fault, and compares every table with the {@link
 * Sender}'s model, while a reader looks for part of a file. By default each fault strikes once;
 * {@code -Dfaults=220 -Dseed=7} makes a long run.
 */
class FaultHarnessTest extends SiteTest {
  private final Random random = new Random(Long.getLong("seed", 1));
  private final List<String> savepoints = new ArrayList<>();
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
    SECOND_JOB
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
        strike(fault);
        eventually().alias("after " + fault).untilAsserted(sender::assertTablesMatch);
      }
      job.close();
    } finally {
      isOver.set(true);
    }
    assertThat(reader.join()).as("looks by the reader").isPositive();
    sender.assertTablesMatch();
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
      long start = System.nanoTime();
      sender.assertNoPartialFile();
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofNanos(3 * (System.nanoTime() - start)).plusMillis(20));
    }
    return looks;
  }
}
