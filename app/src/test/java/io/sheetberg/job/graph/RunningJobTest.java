package io.sheetberg.job.graph;

import static io.sheetberg.testing.Cluster.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sheetberg.job.discovery.Progress;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.testing.Cluster;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.Faults.Point;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The always-on job, on a cluster with checkpoints. */
@SuppressWarnings("try")
class RunningJobTest extends SiteTest {
  private static Cluster cluster;

  @BeforeAll
  static void startCluster(@TempDir Path state) throws Exception {
    cluster = new Cluster(state);
  }

  @AfterAll
  static void stopCluster() throws Exception {
    cluster.close();
  }

  @Test
  void anOldSavepointUndoesNeitherACorrectionNorARetraction() throws Exception {
    String savepoint;
    site.drop("s_2025-01.csv", items("a,1"));
    site.drop("s_2025-02.csv", items("b,2"));
    try (Cluster.Job job = cluster.start(watching(), 2, null)) {
      awaitItems("a", "b");
      savepoint = job.savepoint();
      site.drop("s_2025-01.csv", items("corrected,1"));
      assertThat(site.run("retract", "s_2025-02.csv").status()).isZero();
      awaitItems("corrected");
    }

    try (Cluster.Job job = cluster.start(watching(), 3, savepoint)) {
      site.drop("s_2025-03.csv", items("slow upload,3"));
      site.touch("s_2025-03.csv", 0);
      awaitItems("corrected", "slow upload");
    }
  }

  @Test
  void aLongFileHoldsUpNeitherCheckpointsNorSmallFiles() throws Exception {
    CountDownLatch reading = new CountDownLatch(1);
    CountDownLatch release = new CountDownLatch(1);
    once(
        Point.WRITE,
        "/tall/data/",
        () -> {
          reading.countDown();
          Uninterruptibles.awaitUninterruptibly(release);
        });
    site.drop("tall.csv", items(0, 400_000));
    try (Cluster.Job job = cluster.start(watching(), 1, null)) {
      reading.await();
      site.drop("s_2025-01.csv", items("a,1"));

      awaitItems("a");
      assertThat(job.checkpoint()).contains("chk-");
      assertThat(site.rows("tall", "item")).isEmpty();

      release.countDown();
      eventually()
          .untilAsserted(
              () ->
                  assertThat(site.rows("ingest_files", "rows_valid"))
                      .containsExactly("1", "400000"));
    }
  }

  @Test
  void aCheckpointIsNoLargerAfterTenTimesTheFiles() throws Exception {
    int few = Integer.getInteger("files", 10);
    try (Cluster.Job job = cluster.start(watching(), 2, null)) {
      long small = checkpointBytesAfter(job, 0, few);
      assertThat(checkpointBytesAfter(job, few, 10 * few)).isCloseTo(small, within(100L));
    }
  }

  @Test
  void aFileThatComesAgainUnchangedIsNotAnnouncedAgain() throws Exception {
    JobSpec spec = watching();
    Queue<String> announced = new ConcurrentLinkedQueue<>();
    new Progress() {
      @Override
      public void committed(List<FileEntry> decided) {
        decided.forEach(entry -> announced.add(entry.path()));
      }
    }.listenTo(spec);
    site.drop("s_2025-01.csv", items("a,1"));
    try (Cluster.Job job = cluster.start(spec, 1, null)) {
      awaitItems("a");
      site.drop("s_2025-01.csv", items("a,1"));
      site.drop("s_2025-02.csv", items("b,2"));
      eventually().until(() -> announced.contains("s_2025-02.csv"));
    }
    assertThat(announced).containsExactly("s_2025-01.csv", "s_2025-02.csv");
  }

  private long checkpointBytesAfter(Cluster.Job job, int loaded, int files) throws Exception {
    for (int file = loaded; file < files; file++) {
      site.drop("s_" + LocalDate.of(1970, 1, 1).plusDays(file) + ".csv", items("a," + file));
    }
    eventually().ignoreExceptions().until(() -> site.rows("s", "item").size() == files);
    return Files.size(Path.of(URI.create(job.checkpoint())).resolve("_metadata"));
  }

  @Test
  void aFileThatRunsItsWorkerOutOfMemoryFailsAloneAfterAFewTries() throws Exception {
    AtomicInteger deaths = new AtomicInteger();
    Faults.install(
        (point, location) -> {
          if (location.contains("/poison/data/")) {
            deaths.incrementAndGet();
            throw new OutOfMemoryError("Java heap space");
          }
        });

    loadBesidePoison(watching());

    assertThat(deaths).hasValue(4);
  }

  @Test
  void aFileThatHangsItsWorkerFailsAlone() throws Exception {
    Faults.install(
        (point, location) -> {
          if (location.contains("/poison/data/")) {
            try {
              new CountDownLatch(1).await();
            } catch (InterruptedException e) {
              throw new IllegalStateException(e);
            }
          }
        });

    loadBesidePoison(watching().withPatience(Duration.ofSeconds(2)));
  }

  @Test
  void aFullDiskIsNeverBlamedOnTheFile() throws Exception {
    AtomicInteger failures = new AtomicInteger();
    Faults.install(
        (point, location) -> {
          if (location.contains("/s/data/") && failures.incrementAndGet() <= 6) {
            throw new UncheckedIOException(new IOException("No space left on device"));
          }
        });
    site.drop("s_2025-01.csv", items("a,1"));

    try (Cluster.Job job = cluster.start(watching(), 1, null)) {
      awaitItems("a");
    }
    assertThat(site.rows("ingest_events", "kind")).isEmpty();
  }

  @Test
  void aChangedConfigurationReleasesAHeldFileAndABrokenOneIsReported() throws Exception {
    site.drop("s_2025-01.csv", items("a,1"));
    site.drop("s_2025-01 v2.csv", items("b,2"));
    try (Cluster.Job job = cluster.start(watching(), 2, null)) {
      eventually()
          .untilAsserted(() -> assertThat(site.statuses()).contains("s_2025-01 v2.csv|held"));

      site.configure("tables: {s: {files: '*', revisons: replace}}");
      eventually()
          .untilAsserted(
              () -> assertThat(site.rows("ingest_events", "kind")).contains("config_rejected"));
      site.configure("tables: {s: {files: '*', revisions: replace}}");

      awaitItems("b");
    }
  }

  @Test
  void aFileThatIsStillBeingCopiedIsReadOnlyOnceItHasSettled() throws Exception {
    try (Cluster.Job job = cluster.start(watching(), 1, null)) {
      job.checkpoint();
      try (Writer slow = Files.newBufferedWriter(site.landing().resolve("s.csv"))) {
        for (String line : items(0, 40).lines().toList()) {
          slow.append(line).append('\n').flush();
          Thread.sleep(50);
        }
      }
      eventually().untilAsserted(() -> assertThat(site.rows("s", "item")).hasSize(40));
    }
    assertThat(site.table("s").snapshots()).hasSize(1);
  }

  @Test
  void aReplayAndItsRebuildRunOnTheJobsWorkers() throws Exception {
    Set<String> writers = ConcurrentHashMap.newKeySet();
    site.deliver("s_2025-01.csv", items("a,1"));
    site.deliver("s_2025-02.csv", items("b,2"));
    try (Cluster.Job job = cluster.start(watching(), 2, null)) {
      Faults.install(
          (point, location) -> {
            if (location.contains("/s/data/")) {
              writers.add(Thread.currentThread().getName());
            }
          });
      site.configure("tables: {s: {files: '*', columns: {amount: {type: 'decimal(9,2)'}}}}");

      assertThat(site.run("replay", "--cluster").status()).isZero();
    }

    assertThat(site.rows("s", "item", "amount")).containsExactly("a|1.00", "b|2.00");
    assertThat(writers).isNotEmpty().allMatch(thread -> thread.startsWith("sheetberg-read-"));
  }

  @Test
  void aFileThatCrashesItsWorkerWhenItIsReadAgainIsGivenUpToo() throws Exception {
    site.deliver("s_2025-01.csv", items("a,1"));
    site.drop("s_2025-02.csv", items("b,2"));
    AtomicInteger crashes = new AtomicInteger();
    try (Cluster.Job job = cluster.start(watching(), 1, null)) {
      awaitItems("a", "b");
      Faults.install(
          (point, location) -> {
            if (location.contains("/s/data/")) {
              crashes.incrementAndGet();
              throw new OutOfMemoryError("Java heap space");
            }
          });

      assertThat(site.run("replay", "--cluster", "--period", "2025-01").out())
          .contains("out of memory or time");
    }

    assertThat(crashes).hasValue(4);
    assertThat(site.rows("s", "item")).containsExactly("a", "b");
  }

  private void loadBesidePoison(JobSpec spec) throws Exception {
    site.drop("poison.csv", items("x,0"));
    site.drop("s_2025-01.csv", items("a,1"));
    site.drop("s_2025-02.csv", items("b,2"));
    try (Cluster.Job job = cluster.start(spec, 1, null)) {
      eventually()
          .untilAsserted(
              () ->
                  assertThat(site.statuses())
                      .containsExactly(
                          "poison.csv|failed", "s_2025-01.csv|loaded", "s_2025-02.csv|loaded"));
    }
    assertThat(site.rows("ingest_files", "reason"))
        .anyMatch(reason -> reason.contains("out of memory or time"));
  }

  private JobSpec watching() {
    return site.job(Duration.ofMillis(100));
  }

  private void awaitItems(String... items) {
    eventually().untilAsserted(() -> assertThat(site.rows("s", "item")).containsExactly(items));
  }
}
