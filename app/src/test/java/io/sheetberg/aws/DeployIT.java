package io.sheetberg.aws;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.settings.ResolvedArea;
import io.sheetberg.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The template, and the script with fakes for the AWS CLI and the build. */
class DeployIT {
  private static final String FAKE_AWS =
      """
      echo "$*" >>calls
      case $* in
        *Locations*) cat locations ;;
        *"=='Role'"*) echo arn:aws:iam::1:role/job ;;
        *OutputKey*) echo lake ;;
        *list-objects-v2*) if [ -f uploaded.yaml ]; then echo key; else echo None; fi ;;
        's3 cp --only-show-errors s3:'*) cp uploaded.yaml "$5" ;;
        's3 cp'*.yaml) cp "$4" uploaded.yaml ;;
        'cloudformation deploy'*) [ "$(cat status)" = READY ] && [ ! -f refuses ] ;;
        *FileKey) cat rolled-back-to 2>/dev/null || sed -n 's/.*JarKey=\\([^ ]*\\).*/\\1/p' calls | tail -n 1 ;;
        *describe-application-snapshot*) cat snapshot ;;
        *get-metric-statistics*) cat restarts ;;
        *describe-application* | *list-applications*) cat status ;;
        *stop-application*--force) echo READY >status ;;
        *start-application*) cat started >status ;;
      esac
      """;
  private static final String VALIDATE =
      """
      const {CompositeEngine, TemplateFile} = require('@aws/cloudformation-validate');
      const report = new CompositeEngine().validateTemplate(new TemplateFile(process.argv[1]));
      for (const {severity, ruleId, entity, message} of report.diagnostics) {
        console.log(severity, ruleId, entity?.entityType, message);
      }
      """;

  @TempDir private Path clone;

  @BeforeEach
  void fake() throws IOException {
    script("deploy/deploy", Files.readString(Processes.PROJECT.resolve("deploy/deploy")));
    write("pom.xml", "");
    script("bin/aws", FAKE_AWS);
    script("bin/sleep", "");
    script("mvnw", "mkdir -p flink-job/target && touch flink-job/target/a-job.jar");
    script("sheetberg", "if grep -q broken \"$3\"; then exit 2; fi");
    Map<String, Object> values =
        Map.of(
            "AWS::StackName", "acme",
            "LandingBucket", "in",
            "LandingPrefix", "",
            "WarehouseBucket", "lake",
            "Database", "finance",
            "Queue", "http://127.0.0.1/queue",
            "Topic", "arn:aws:sns:us-east-1:1:alerts");
    write("locations", new Template(values, Set.of()).output("Locations"));
    write("status", "READY");
    write("started", "RUNNING");
    write("snapshot", "READY");
    write("restarts", "None");
  }

  @Test
  void theTemplateValidates() {
    try (Processes processes = new Processes(Map.of())) {
      List<String> command = List.of("node", "-e", VALIDATE, Template.FILE.toString());
      assertThat(processes.run("validate", Processes.TOOLS, command)).isZero();
    }
    // In an output, it overlooks the !If that guards a reference to a conditional bucket.
    assertThat(Processes.output("validate").lines())
        .isNotEmpty()
        .filteredOn(line -> !line.startsWith("INFO") && !line.startsWith("WARN W1001 Output"))
        .isEmpty();
  }

  @Test
  void theFirstRunStartsTheJobAndTheSecondUpgradesIt() throws IOException {
    write("mine.yaml", "landing: ./in\nwarehouse: ./lake\ncatalog: local\nlocale: en-AU");
    assertThat(deploy("acme", "--config", "mine.yaml", "AlertEmail=a@example.com")).isZero();
    assertThat(read("calls"))
        .containsSubsequence(
            "--parameter-overrides AlertEmail=a@example.com",
            "s3://lake/acme/job/sheetberg.yaml",
            "a-job.jar s3://lake/acme/job/sheetberg-",
            "--parameter-overrides JarKey=acme/job/sheetberg-",
            "start-application");
    Settings uploaded = Settings.of("s3://lake/a.yaml", read("uploaded.yaml"), null);
    assertThat(uploaded.areas(null))
        .containsExactly(new ResolvedArea("s3://in", "", null, "http://127.0.0.1/queue"));
    assertThat(uploaded.warehouse().location()).isEqualTo("s3://lake/acme/warehouse");
    assertThat(uploaded.warehouse().catalog()).isEmpty();
    assertThat(read("uploaded.yaml").lines()).element(3).isEqualTo("locale: en-AU");

    write("calls", "");
    assertThat(deploy("acme")).isZero();
    assertThat(read("calls"))
        .containsSubsequence("stop-application", "--force", "JarKey=", "SKIP_RESTORE_FROM_SNAPSHOT")
        .doesNotContain("yaml s3://");
  }

  @Test
  void aChangeOfConfigurationTouchesNoStackAndKeepsTheEngineersAreas() throws IOException {
    write("mine.yaml", "landing:\n  - s3://in\n  - {location: s3://partner, name: partner}\n");
    assertThat(deploy("acme", "--config-only", "mine.yaml")).isZero();
    assertThat(read("calls")).doesNotContain("cloudformation deploy");
    assertThat(Settings.of("s3://lake/a.yaml", read("uploaded.yaml"), null).areas(null)).hasSize(2);
  }

  @Test
  void aBadConfigurationIsNotUploaded() throws IOException {
    write("broken.yaml", "broken");
    write("folders.yaml", "landing:\n  - ./in\n");
    assertThat(deploy("acme", "--config", "broken.yaml")).isEqualTo(2);
    assertThat(deploy("acme", "--config", "folders.yaml")).isEqualTo(2);
    assertThat(Processes.output("deploy")).contains("s3://");
    assertThat(clone.resolve("calls")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "started, READY, The job has not started.",
    "started, STARTING, 'After 20 minutes, the status is still STARTING.'",
    "started, ROLLED_BACK, The service rolled the new jar back.",
    "rolled-back-to, acme/job/old.jar, The service rolled the new jar back.",
    "restarts, 2.0, The job keeps restarting.",
    "snapshot, FAILED, The job cannot take a snapshot."
  })
  void onlyAHealthyNewJarIsASuccess(String answer, String value, String message)
      throws IOException {
    write(answer, value);
    assertThat(deploy("acme")).isEqualTo(3);
    assertThat(Processes.output("deploy")).contains(message);
  }

  @Test
  void aStackThatRefusesTheChangeGetsItsJobBack() throws IOException {
    write("status", "RUNNING");
    write("refuses", "");
    assertThat(deploy("acme", "Parallelism=0")).isNotZero();
    assertThat(read("calls")).containsSubsequence("stop-application", "start-application");
    assertThat(read("status")).isEqualTo("RUNNING");
  }

  @Test
  void theRoleIsGrantedTheTopicAndQueuesOfTheUploadedConfiguration() throws IOException {
    write(
        "mine.yaml",
        """
        landing:
          - {location: "s3://in", queue: "https://sqs.eu-west-1.amazonaws.com/12/first"}
          - location: s3://partner
            name: partner
            queue: https://sqs.us-east-2.amazonaws.com/34/second # not arn:aws:sns:eu-west-1:12:old
        alerts: {topic: "arn:aws:sns:eu-west-1:12:ours"}
        """);
    assertThat(deploy("acme", "--config-only", "mine.yaml")).isZero();
    assertThat(deploy("acme")).isZero();
    assertThat(read("calls"))
        .contains(
            "TopicArns=arn:aws:sns:eu-west-1:12:ours QueueArns=arn:aws:sqs:eu-west-1:12:first,arn:aws:sqs:us-east-2:34:second\n");
    Template stack =
        new Template(
            Map.of("TopicArns", List.of("ours"), "QueueArns", List.of("first")),
            Set.of("HasTopics", "HasQueues"));
    assertThat(stack.allows("sns:Publish", "ours")).isTrue();
    assertThat(stack.allows("sqs:DeleteMessage", "first")).isTrue();
  }

  private int deploy(String... arguments) {
    List<String> command = new ArrayList<>(List.of(clone.resolve("deploy/deploy").toString()));
    command.addAll(List.of(arguments));
    try (Processes processes =
        new Processes(Map.of("PATH", clone.resolve("bin") + ":" + System.getenv("PATH")))) {
      return processes.run("deploy", clone, command);
    }
  }

  private void script(String path, String body) throws IOException {
    Files.createDirectories(clone.resolve(path).getParent());
    write(path, "#!/bin/sh\n" + body);
    Files.setPosixFilePermissions(
        clone.resolve(path), PosixFilePermissions.fromString("rwx------"));
  }

  private void write(String path, String content) throws IOException {
    Files.writeString(clone.resolve(path), content);
  }

  private String read(String path) throws IOException {
    return Files.readString(clone.resolve(path));
  }
}
