package io.sheetberg.aws;

import static io.sheetberg.aws.Processes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Stopwatch;
import io.sheetberg.aws.Proxy.Fault;
import io.sheetberg.job.graph.IngestJob;
import io.sheetberg.job.graph.LocalJob;
import io.sheetberg.settings.JobSpec;
import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.Threads;
import io.sheetberg.testing.CommandResult;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The commands, with configuration, landing areas and warehouse all on S3. */
class CommandLineIT {
  private static final String SALES =
      "select source_file, sum(amount) from sales group by 1 order by 1";

  private final Moto aws = Moto.get();
  private final String name = "t" + UUID.randomUUID().toString().replace("-", "");
  private final String in = "s3://" + name + "/in/";
  private final String config = "s3://" + name + "/sheetberg.yaml";

  @BeforeEach
  void makeBucket() {
    aws.proxy.reset();
    aws.makeBuckets(name);
    configure("landing: in");
  }

  @Test
  void everyCommandWorksThoughGlueAndS3Throttle(@TempDir Path folder) throws IOException {
    aws.makeBuckets(name + "-partner");
    Moto.Mailbox mailbox = aws.makeMailbox(name);
    String settings =
        """
        landing: [in, {location: "s3://%s-partner", name: partner}]
        alerts: {topic: "%s"}
        tables: {sales: {files: "**.csv", columns: {item: {type: string}, amount: {type: long}}}}
        """
            .formatted(name, mailbox.topic());
    configure(settings);
    aws.put(in + "2025/", "");
    aws.put(in + "2025/Jan + café.csv", "item,amount\npen,1\n");
    aws.put(in + "locked.xlsx", Loans.workbook(Map.of("A-1", 1.0), "unknown"));
    aws.put("s3://" + name + "-partner/2025-02.csv", "item,amount\nink,2\n");
    aws.proxy.spoil("glue:CreateTable", "", Fault.THROTTLE, 3);
    aws.proxy.spoil("s3:PutObject", "/tables/", Fault.THROTTLE, 3);

    assertThat(run("ingest").status()).isEqualTo(1);
    assertThat(aws.rows(config, SALES))
        .containsExactly("2025/Jan + café.csv,1", "partner/2025-02.csv,2");
    assertThat(aws.read(mailbox))
        .singleElement()
        .asString()
        .contains("file_failed: 1\n  locked.xlsx");
    assertThat(run("status").out()).contains("locked.xlsx", "password");
    assertThat(run("inspect", "--json", in + "2025/Jan + café.csv", in + "none.csv").out())
        .contains("\"table\":\"sales\"", "There is no such file.");

    assertThat(run("draft").out()).contains("amount");
    assertThat(run("report", "--out", folder.toString()).status()).isLessThan(2);
    assertThat(folder.resolve("index.html")).content().contains("locked.xlsx");

    configure(settings.replace("type: long", "type: double"));
    assertThat(run("replay", "--table", "sales").status()).isZero();
    assertThat(run("retract", "s3://" + name + "-partner/2025-02.csv").out())
        .contains("1 valid row");
    assertThat(aws.rows(config, "select amount, typeof(amount) from sales"))
        .containsExactly("1,DOUBLE");
  }

  @ParameterizedTest
  @CsvSource({"glue:GetTable, /sales", "glue:CreateTable, /sales"})
  void aMissingPermissionStopsTheJobAndBlamesNoFile(String action, String resource) {
    aws.put(in + "Sales 2025-01.csv", "item,amount\npen,1\n");
    aws.proxy.spoil(action, resource, Fault.DENY, Integer.MAX_VALUE);
    CommandResult refused = run("ingest");
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.err()).contains("AWS refused " + action);
    aws.proxy.reset();
    assertThat(run("ingest").status()).isZero();
    assertThat(aws.rows(config, SALES)).containsExactly("Sales 2025-01.csv,1");
  }

  @Test
  void anObjectThatIsRefusedStopsNoOtherAndLoadsOnceItIsAllowed() {
    aws.put(in + "Sales 2025-01.csv", "item,amount\npen,1\n");
    aws.put(in + "scanned/Stock.csv", "item,amount\nink,2\n");
    aws.proxy.spoil("s3:GetObject", "/in/scanned/", Fault.DENY, Integer.MAX_VALUE);
    CommandResult refused = run("ingest");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out()).contains("AWS refused s3:GetObject", "tried again later");
    assertThat(aws.rows(config, SALES)).containsExactly("Sales 2025-01.csv,1");
    aws.proxy.reset();
    assertThat(run("ingest").status()).isZero();
    assertThat(aws.rows(config, "select distinct status from ingest_files"))
        .containsExactly("loaded");
  }

  @Test
  void anAlertThatIsRefusedFailsNoJobAndIsSentLater() {
    Moto.Mailbox mailbox = aws.makeMailbox(name + "-refused");
    configure("landing: in\nalerts: {topic: \"" + mailbox.topic() + "\"}");
    aws.put(in + "Sales 2025-01.csv", "item,amount\npen,1\n");
    aws.put(in + "Scan.pdf", "%PDF-1.7\n");
    aws.proxy.spoil("sns:Publish", "", Fault.DENY, Integer.MAX_VALUE);
    CommandResult refused = run("ingest");
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err()).contains("Cannot send an alert");
    assertThat(aws.rows(config, SALES)).containsExactly("Sales 2025-01.csv,1");
    aws.proxy.reset();
    run("ingest");
    assertThat(aws.read(mailbox)).singleElement().asString().contains("Scan.pdf");
  }

  @Test
  void aMistypedBucketIsNotRemembered() {
    CommandResult refused = run("ingest", "s3://no-such-bucket/in");
    assertThat(refused.err()).contains("s3:ListBucket on no-such-bucket", "does not exist");
    assertThat(count("s3:PutObject", "")).isZero();
  }

  @Test
  void theListingFindsAFileWhoseEventIsMissing() throws Exception {
    configure("landing: {location: in, queue: \"" + aws.makeQueue(name) + "\"}");
    Settings settings = Settings.load(config, null);
    List<ResolvedArea> areas = settings.areas(null);
    assertThat(settings.interval(areas)).hasMinutes(5);
    assertThat(settings.interval(List.of(ResolvedArea.at(in, "")))).hasSeconds(30);
    JobSpec job = settings.job(areas, Duration.ofMillis(300));
    IngestJob.prepare(job, settings.config());
    ExecutorService thread = Threads.pool("job", 1);
    try (LocalJob local = new LocalJob(job, 1)) {
      Future<?> running =
          thread.submit(
              () -> {
                local.run();
                return null;
              });
      eventually().until(() -> count("s3:ListBucket", "") > 5);
      assertThat(count("s3:GetObject", "sheetberg.yaml")).isLessThan(5);
      aws.put(in + "Sales 2025-01.csv", "item,amount\npen,1\n");
      eventually().untilAsserted(() -> assertThat(aws.rows(config, SALES)).hasSize(1));
      local.cancel();
      eventually().until(running::isDone);
    }
  }

  /** Also prints the time and the requests, with a delay of 30 ms on each. */
  @Test
  void aBackfillMakesFewRequestsForEachFile() {
    int files = 200;
    IntStream.range(0, files)
        .parallel()
        .forEach(
            file ->
                aws.put(
                    in + "sales/" + LocalDate.of(2025, 1, 1).plusDays(file) + ".csv",
                    "item,amount\n"
                        + IntStream.range(0, 50)
                            .mapToObj(row -> "item " + file + "." + row + ",1\n")
                            .collect(Collectors.joining())));
    aws.proxy.delay(Duration.ofMillis(30));
    Stopwatch time = Stopwatch.createStarted();
    assertThat(run("ingest", "--parallelism", "2").status()).isZero();
    List<Call> calls = aws.proxy.calls();
    System.out.println(
        "%s files: %s, %s requests %s"
            .formatted(
                files,
                time,
                calls.size(),
                calls.stream()
                    .collect(
                        Collectors.groupingBy(Call::action, TreeMap::new, Collectors.counting()))));
    assertThat(calls).hasSizeLessThan(4 * files);
    aws.proxy.reset();
    assertThat(aws.rows(config, "select count(*) from sales")).containsExactly("10000");
  }

  private long count(String action, String resource) {
    return aws.proxy.calls().stream()
        .filter(call -> call.action().equals(action) && call.resource().contains(resource))
        .count();
  }

  private void configure(String settings) {
    aws.put(config, "warehouse: lake\ndatabase: " + name + "\n" + settings);
  }

  private CommandResult run(String... arguments) {
    return aws.sheetberg(
        Stream.concat(Stream.of(arguments), Stream.of("--config", config)).toArray(String[]::new));
  }
}
