package io.sheetberg.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.Threads;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.workbook.Addresses;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.s3.model.S3Object;

/** The warehouse on S3 and a Glue that keeps {@link GlueRules}. */
class GlueIT {
  private final Moto aws = Moto.get();
  private final String name = "t" + UUID.randomUUID().toString().replace("-", "");
  private final String in = "s3://" + name + "/in/";
  private final String config = "s3://" + name + "/sheetberg.yaml";
  private final String locations = "landing: in\nwarehouse: lake\ndatabase: " + name + "\n";

  @BeforeEach
  void makeBucket() {
    aws.proxy.reset();
    aws.makeBuckets(name);
    aws.put(config, locations);
  }

  @Test
  void twoJobsThatRaceBesideAnotherEngineLoseAndDoubleNothing() throws Exception {
    deliver(1, 1);
    assertThat(ingest().status()).isZero();
    IntStream.rangeClosed(1, 9).forEach(month -> deliver(month, 10));
    int staleBefore = aws.proxy.glue.staleUpdates();
    aws.proxy.delay(Duration.ofMillis(10));

    ExecutorService threads = Threads.pool("racer", 4);
    try (Warehouse warehouse = Warehouse.open(Settings.load(config, null).warehouse())) {
      List<Callable<Integer>> racers =
          List.of(
              () -> ingest().status(),
              () -> ingest().status(),
              () -> setProperties(warehouse, "one"),
              () -> setProperties(warehouse, "other"));
      for (Future<Integer> status : threads.invokeAll(racers)) {
        assertThat(status.get()).isZero();
      }
      assertThat(warehouse.table("sales").orElseThrow().properties().keySet())
          .filteredOn(key -> key.startsWith("race."))
          .hasSize(10);
    } finally {
      threads.shutdown();
    }
    assertThat(aws.proxy.glue.staleUpdates()).isGreaterThan(staleBefore);
    assertThat(aws.rows(config, "select count(*), sum(amount) from sales"))
        .containsExactly("9,450");
  }

  @Test
  void theArchiveAndTheJournalAreEncryptedAsTheTablesAre() {
    aws.put(config, locations + "catalog: {type: glue, s3.sse.type: kms, s3.sse.key: our-key}");
    deliver(1, 1);
    assertThat(ingest().status()).isZero();
    assertThat(aws.s3.listObjectsV2(list -> list.bucket(name).prefix("lake/")).contents())
        .extracting(S3Object::key)
        .anyMatch(key -> key.startsWith("lake/archive/"))
        .allSatisfy(
            key ->
                assertThat(aws.s3.headObject(head -> head.bucket(name).key(key)).ssekmsKeyId())
                    .as(key)
                    .isEqualTo("our-key"));
  }

  @Test
  void aFileThatIsTooWideForGlueIsHeldBeforeAnyRequestAndOneAtTheLimitLoads() {
    deliver(1, 1);
    aws.put(in + "broad.csv", columns(2_900));
    aws.put(in + "wide.csv", columns(4_000));

    CommandResult outcome = ingest();

    assertThat(outcome.out()).contains("held wide.csv", "more than Glue takes");
    assertThat(aws.rows(config, "select source_file from ingest_files where status = 'loaded'"))
        .containsExactlyInAnyOrder("Sales 2025-01.csv", "broad.csv");
    assertThat(aws.rows(config, "show tables")).noneMatch(table -> table.startsWith("wide"));
  }

  private static String columns(int count) {
    return IntStream.rangeClosed(1, count)
            .mapToObj(column -> "Code " + Addresses.letters(column))
            .collect(Collectors.joining(",", "", "\n"))
        + "1,".repeat(count - 1)
        + "1\n";
  }

  /** Commits as another engine would, whose every acknowledged change has to last. */
  private static int setProperties(Warehouse warehouse, String engine) {
    Table table = warehouse.table("sales").orElseThrow();
    for (int done = 0; done < 5; ) {
      try {
        table.updateProperties().set("race." + engine + done, "set").commit();
        done++;
      } catch (CommitFailedException lost) {
        table.refresh();
      }
    }
    return 0;
  }

  private void deliver(int month, int factor) {
    aws.put(
        in + "Sales 2025-0" + month + ".csv",
        "item,amount\nitem " + month + "," + month * factor + "\n");
  }

  private CommandResult ingest() {
    return aws.sheetberg("ingest", "--parallelism", "1", "--config", config);
  }
}
