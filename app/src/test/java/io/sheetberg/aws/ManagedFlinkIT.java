package io.sheetberg.aws;

import static io.sheetberg.aws.Processes.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import io.sheetberg.support.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.model.Event;
import software.amazon.awssdk.services.s3.model.QueueConfiguration;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.sqs.model.Message;

/**
 * One life of the job's jar in the stack of deploy/template.yaml, started as Managed Flink starts
 * it. It lists only at its start, so whatever loads later has come by an event.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ManagedFlinkIT {
  private static final String IN = "s3://acme-in/finance/";
  private static final String CONFIG = "s3://acme-lake/acme/job/sheetberg.yaml";
  private static final String LOANS =
      "select source_file, count(*), sum(balance) from loans group by 1 order by 1";
  private static final String CONTRACTS =
      """
      tables:
        loans:
          files: "loans/**"
          raw: true
          partition_by: [source_period]
          password_secret: acme/loans
          columns:
            account: {type: string, required: true, description: "Two\\nlines"}
            term: {type: long}
            rate: {type: double}
            balance: {type: "decimal(18,2)", maximum: 1000}
            secured: {type: boolean}
            opened_on: {type: date}
            seen_at: {type: timestamp}
          checks: {positive: term > 0}
      """;

  private static final Comparator<JsonNode> BY_VALUE =
      (one, other) ->
          one.isNumber() && other.isNumber()
              ? one.decimalValue().compareTo(other.decimalValue())
              : Boolean.compare(one.equals(other), true);

  private final Moto aws = Moto.get();
  private Path root;
  private String queue;
  private Moto.Mailbox mailbox;
  private Template stack;
  private FlinkCluster cluster;
  private String job;

  @BeforeAll
  void deploy(@TempDir Path folder) throws IOException {
    root = folder;
    aws.proxy.reset();
    cluster = new FlinkCluster("managed", root, Moto.environment(aws.proxy.endpoint(), "role"), "");
    cluster.startTaskManager("worker");
    makeResources();
    aws.put(CONFIG, CONTRACTS + stack.output("Locations"));
    aws.put(IN + "loans/2025-01.xlsx", Loans.workbook(Map.of("A-1", 10.25, "A-2", 7777.77), null));
    aws.put("s3://acme-in/elsewhere/2025-01.csv", "a,b\nx,1\n");
    notifyQueue();
    // AWS's library finds the service's file of properties through this resource.
    Path properties = Files.write(root.resolve("groups.json"), Json.write(stack.propertyGroups()));
    Files.writeString(
        cluster.conf().resolve("config.properties"), "application_properties_file=" + properties);
    job = cluster.submit(List.of());
  }

  @AfterAll
  void stop() {
    cluster.close();
  }

  @Test
  @Order(1)
  void filesLoadAndAreCorrected() throws IOException {
    awaitRows(LOANS, "loans/2025-01.xlsx,1,10.25");
    aws.put(IN + "loans/Prêts+ 2025-02.xlsx", Loans.workbook(Map.of("B-1", 20.5), "sesame"));
    aws.put(
        IN + "loans/2025-01.xlsx",
        Loans.workbook(Map.of("A-1", 11.25, "A-2", 7777.77, "A-3", 3.0), null));
    awaitRows(LOANS, "loans/2025-01.xlsx,2,14.25", "loans/Prêts+ 2025-02.xlsx,1,20.50");
  }

  @Test
  @Order(2)
  void strayEventsChangeNothing() {
    awaitRows("select sum(rows_valid) from ingest_files", "3");
    List<String> before = aws.rows(CONFIG, "select source_file, generation from ingest_files");
    for (String message :
        List.of(
            S3EventsTest.TEST_EVENT,
            S3EventsTest.direct("acme-in", "finance/loans/2025-01.xlsx"),
            S3EventsTest.fromEventBridge("acme-in", "finance/loans/gone.xlsx"),
            S3EventsTest.fromEventBridge("acme-in", "elsewhere/2025-01.csv"),
            "no event")) {
      aws.sqs.sendMessage(send -> send.queueUrl(queue).messageBody(message));
    }
    aws.put(IN + "loans/2025-03.csv", "customer,owed\nPrivate Person,5\n");
    awaitRows("select source_file from ingest_files where status = 'held'", "loans/2025-03.csv");
    assertThat(aws.rows(CONFIG, "select source_file, generation from ingest_files"))
        .hasSize(3)
        .containsAll(before);
    eventually()
        .untilAsserted(
            () ->
                assertThat(
                        aws.sqs
                            .receiveMessage(
                                all -> all.queueUrl(queue + "-dead").visibilityTimeout(0))
                            .messages())
                    .extracting(Message::body)
                    .containsExactly("no event"));
  }

  @Test
  @Order(3)
  void theJobHasMetricsForCloudWatch() throws IOException {
    String sink = cluster.task(job, 1) + "/metrics";
    String source = cluster.task(job, 0) + "/metrics";
    eventually()
        .untilAsserted(
            () -> {
              assertThat(metrics(sink))
                  .containsEntry("filesLoaded", "3")
                  .containsEntry("filesHeld", "1")
                  .containsEntry("rowsValid", "4")
                  .containsEntry("rowsInvalid", "2");
              assertThat(metrics(source))
                  .containsEntry("filesWaiting", "0")
                  .containsEntry("oldestWaitingSeconds", "0");
            });
  }

  @Test
  @Order(4)
  void aChangedConfigurationIsPickedUpAndOutlivesABrokenOne() throws IOException {
    String mapped = withAliases();
    aws.put(CONFIG, mapped + stack.output("Locations"));
    awaitRows("select account from loans where source_period = '2025-03'", "Private Person");
    String savepoint = cluster.stop(job);
    aws.put(CONFIG, "tables: [broken");
    aws.put(IN + "loans/2025-04.csv", "customer,owed\nSecond Person,6\n");

    job = cluster.submit(List.of("--fromSavepoint", savepoint));
    awaitRows("select account from loans where source_period = '2025-04'", "Second Person");
    awaitRows("select count(*) from ingest_events where kind = 'config_rejected'", "1");
    awaitRows("select count(*) from ingest_files where status = 'loaded'", "4");
    eventually()
        .untilAsserted(
            () ->
                assertThat(String.join("\n", aws.read(mailbox)))
                    .contains("file_held: 1\n  loans/2025-03.csv")
                    .doesNotContain("Person"));
    aws.put(CONFIG, mapped + stack.output("Locations"));
    assertThat(cluster.get("/jobs/" + job + "/exceptions").at("/exceptionHistory/entries"))
        .isEmpty();
    assertThat(cluster.home()).as("all but the temporary directory").isEmptyDirectory();
    cluster.close();
  }

  @Test
  @Order(5)
  void trinoAgreesWithTheCommandLineAndRunsTheSavedQueries() throws IOException {
    loadAKeyedFeed();
    List<String> tables = aws.rows(CONFIG, "show tables");
    assertThat(tables)
        .contains("loans", "loans_invalid", "loans_raw", "ingest_files", "ingest_events")
        .contains("staff", "staff_history", "ingest_records_staff");
    Map<String, String> queries = new HashMap<>(stack.queries());
    tables.forEach(table -> queries.put(table, "select * from " + table));
    JsonNode answers = Trino.run(root, aws.endpoint, "finance", queries);
    for (String table : tables) {
      String lines =
          aws.sheetberg("sql", "--format", "json", "--config", CONFIG, queries.get(table)).out();
      assertThat(Streams.stream(answers.get(table)))
          .as(table)
          .isNotEmpty()
          .usingElementComparator((one, other) -> one.equals(BY_VALUE, other) ? 0 : 1)
          .containsExactlyInAnyOrderElementsOf(
              lines.lines().map(line -> Json.read(line.getBytes(UTF_8), JsonNode.class)).toList());
    }
    assertThat(answers.get("staff").findValuesAsText("grade"))
        .containsExactlyInAnyOrder("Lead", "Senior");
    assertThat(answers.get("staff_history").findValuesAsText("valid_to"))
        .containsExactlyInAnyOrder("2025-02", "null", "null");
    assertThat(answers.get("Held and failed files")).isEmpty();
    assertThat(answers.get("Rows by table and period").findValuesAsText("rows_valid"))
        .containsExactly("2", "1", "1", "1", "2", "1");
    assertThat(answers.get("Sheets whose own totals disagree").findValuesAsText("totals_check"))
        .containsExactly("incomplete");
    assertThat(answers.get("Amounts loaded and kept out").findValuesAsText("kept_out"))
        .contains("7777.77");
    assertThat(answers.get("Column changes of the last 30 days").findValuesAsText("column_name"))
        .contains("owed");
  }

  @Test
  @Order(6)
  void theRoleAllowsEachCallOfTheRunAndLittleElse() throws IOException {
    List<Call> calls =
        aws.proxy.calls().stream().filter(call -> call.caller().equals("role")).toList();
    for (Template each : List.of(stack, stack("LandingBucket", "WarehouseBucket", Set.of()))) {
      assertThat(calls).filteredOn(call -> !each.allows(call.action(), call.resource())).isEmpty();
      assertThat(each.allows("s3:GetObject", "arn:aws:s3:::acme-in/elsewhere/a")).isFalse();
      assertThat(each.allows("s3:PutObject", "arn:aws:s3:::acme-in/finance/a")).isFalse();
      assertThat(each.allows("s3:PutObject", "arn:aws:s3:::acme-lake/acme/job/a.jar")).isFalse();
    }
    Set<String> used = calls.stream().map(Call::action).collect(Collectors.toSet());
    assertThat(Sets.difference(stack.allowedActions(), used))
        .as("for the service itself, for large files and for the daily upkeep")
        .allMatch(
            action ->
                action.matches(
                    "logs:.*|s3:GetObjectVersion|s3:AbortMultipartUpload|glue:GetTables"));
  }

  /** In two runs, so that the second rewrites data files. It leaves none of the tables empty. */
  private void loadAKeyedFeed() {
    String staff =
        """
          staff:
            files: "staff/**"
            key: [id]
            mode: upsert
            history: true
            columns: {id: string, grade: string}
        """;
    aws.put(CONFIG, withAliases() + staff + stack.output("Locations"));
    aws.put(IN + "staff/2025-01.csv", "ID,Grade\nS1,Junior\nS2,Senior\n,Junior\n");
    assertThat(aws.sheetberg("ingest", "--config", CONFIG).status()).isZero();
    aws.put(IN + "staff/2025-02.csv", "ID,Grade\nS1,Lead\n");
    assertThat(aws.sheetberg("ingest", "--config", CONFIG).status()).isZero();
  }

  private static String withAliases() {
    return CONTRACTS.replace("required: true", "required: true, aliases: [customer]");
  }

  private void makeResources() throws IOException {
    aws.makeBuckets("acme-in", "acme-lake");
    aws.makeQueue("acme-dead");
    queue =
        aws.sqs
            .createQueue(
                create ->
                    create
                        .queueName("acme")
                        .attributesWithStrings(
                            Map.of(
                                "VisibilityTimeout",
                                "1",
                                "RedrivePolicy",
                                "{\"deadLetterTargetArn\": \"%s\", \"maxReceiveCount\": 2}"
                                    .formatted(Moto.queueArn("acme-dead")))))
            .queueUrl();
    mailbox = aws.makeMailbox("acme-alerts");
    try (GlueClient glue = Moto.client(GlueClient.builder(), aws.endpoint);
        SecretsManagerClient secrets = Moto.client(SecretsManagerClient.builder(), aws.endpoint)) {
      glue.createDatabase(create -> create.databaseInput(database -> database.name("finance")));
      secrets.createSecret(
          create -> create.name("acme/loans").secretString("{\"password\": \"sesame\"}"));
    }
    stack = stack("NewLanding", "NewWarehouse", Set.of("MakesLanding", "MakesWarehouse"));
  }

  private Template stack(String landing, String warehouse, Set<String> conditions)
      throws IOException {
    Map<String, Object> values = new HashMap<>();
    values.putAll(
        Map.of(
            "AWS::Partition",
            "aws",
            "AWS::Region",
            Moto.REGION,
            "AWS::AccountId",
            Moto.ACCOUNT,
            "AWS::StackName",
            "acme"));
    values.putAll(Map.of(landing, "acme-in", "LandingPrefix", "finance/", warehouse, "acme-lake"));
    values.putAll(Map.of("Queue", queue, "Queue.Arn", Moto.queueArn("acme")));
    values.putAll(Map.of("Topic", mailbox.topic(), "Database", "finance"));
    return new Template(values, conditions);
  }

  private void notifyQueue() {
    QueueConfiguration target =
        QueueConfiguration.builder()
            .queueArn(Moto.queueArn("acme"))
            .events(Event.S3_OBJECT_CREATED)
            .build();
    aws.s3.putBucketNotificationConfiguration(
        put ->
            put.bucket("acme-in").notificationConfiguration(to -> to.queueConfigurations(target)));
  }

  /** The values of the metrics in Managed Flink's group, by their own names. */
  private Map<String, String> metrics(String path) throws IOException {
    Map<String, String> values = new HashMap<>();
    for (String id : cluster.get(path).findValuesAsText("id")) {
      if (id.contains(".kinesisanalytics.")) {
        values.put(
            id.replaceFirst(".*\\.", ""), cluster.get(path + "?get=" + id).at("/0/value").asText());
      }
    }
    return values;
  }

  /** Reads by way of the job's copy of the configuration, which is never broken. */
  private void awaitRows(String query, String... rows) {
    String config = CONFIG.replace("sheetberg.yaml", ".sheetberg.yaml.last-good");
    eventually().untilAsserted(() -> assertThat(aws.rows(config, query)).containsExactly(rows));
  }
}
