package io.sheetberg.aws;

import static io.sheetberg.aws.Processes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sheetberg.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A Flink session cluster of separate processes on 127.0.0.1, with only Flink's own jars. */
final class FlinkCluster implements AutoCloseable {
  static final Path JOB_JAR = Path.of(System.getProperty("sheetberg.job.jar"));
  static final Path LIB = Processes.TOOLS.resolve("flink");

  private static final String CONFIGURATION =
      """
      jobmanager.rpc.address: 127.0.0.1
      jobmanager.bind-host: 127.0.0.1
      jobmanager.rpc.port: %s
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      rest.port: %s
      taskmanager.host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.cpu.cores: 1
      taskmanager.memory.task.heap.size: 512m
      taskmanager.memory.task.off-heap.size: 64m
      taskmanager.memory.framework.heap.size: 128m
      taskmanager.memory.framework.off-heap.size: 128m
      taskmanager.memory.managed.size: 0m
      taskmanager.memory.network.min: 8m
      taskmanager.memory.network.max: 8m
      taskmanager.memory.jvm-metaspace.size: 256m
      taskmanager.memory.jvm-overhead.min: 192m
      taskmanager.memory.jvm-overhead.max: 192m
      pekko.ask.timeout: 2min
      client.timeout: 4min
      heartbeat.interval: 1s
      metrics.fetcher.update-interval: 500ms
      security.delegation.tokens.enabled: false
      execution.checkpointing.interval: 2 s
      restart-strategy.type: exponential-delay
      restart-strategy.exponential-delay.max-backoff: 2s
      # Like Managed Flink, it refuses a job that sets an option.
      execution.program-config.enabled: false
      """;

  private final String name;
  private final Path root;
  private final Processes processes;
  private final int restPort = Processes.freePort();
  private int starts;

  /**
   * @param options further lines of Flink's configuration
   */
  FlinkCluster(String name, Path root, Map<String, String> environment, String options)
      throws IOException {
    this.name = name;
    this.root = root;
    this.processes = new Processes(environment);
    for (String folder : List.of("conf", "home", "tmp")) {
      Files.createDirectories(root.resolve(folder));
    }
    Files.writeString(
        conf().resolve("config.yaml"),
        CONFIGURATION.formatted(Processes.freePort(), restPort) + options);
    processes.start(
        name + "-jobmanager",
        home(),
        command(
            "org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint",
            "--configDir",
            conf().toString()));
  }

  /** It leads each process's class path. */
  Path conf() {
    return root.resolve("conf");
  }

  /** Each process's working and home directory. */
  Path home() {
    return root.resolve("home");
  }

  /** Starts a TaskManager with one slot, whose id is given. */
  Process startTaskManager(String id) {
    return processes.start(
        name + "-" + id,
        home(),
        command(
            "org.apache.flink.runtime.taskexecutor.TaskManagerRunner",
            "--configDir",
            conf().toString(),
            "-Dtaskmanager.resource-id=" + id));
  }

  /** Runs the jar's own entry point, and returns the job's id. */
  String submit(List<String> options, String... jobArguments) {
    List<String> arguments = new ArrayList<>(List.of("run", "--detached"));
    arguments.addAll(options);
    arguments.add(JOB_JAR.toString());
    arguments.addAll(List.of(jobArguments));
    return flink("JobID (\\w+)", arguments);
  }

  /** Stops a job, and returns its savepoint. */
  String stop(String job) {
    String folder = root.resolve("savepoints").toUri().toString();
    return flink("Path: (\\S+)", List.of("stop", "--savepointPath", folder, job));
  }

  JsonNode get(String path) throws IOException {
    try (InputStream in = URI.create("http://127.0.0.1:" + restPort + path).toURL().openStream()) {
      return Json.read(in.readAllBytes(), JsonNode.class);
    }
  }

  /** The id in Flink's REST API of a job's task: 0 reads and 1 commits. */
  String task(String job, int index) throws IOException {
    return "/jobs/"
        + job
        + "/vertices/"
        + get("/jobs/" + job).at("/vertices/" + index + "/id").asText();
  }

  void awaitCheckpoint(String job) throws IOException {
    String counts = "/jobs/" + job + "/checkpoints";
    eventually().ignoreExceptions().until(() -> get(counts).has("counts"));
    int before = get(counts).at("/counts/completed").asInt();
    eventually().until(() -> get(counts).at("/counts/completed").asInt() > before);
  }

  @Override
  public void close() {
    processes.close();
  }

  private String flink(String answer, List<String> arguments) {
    String log = name + "-client-" + ++starts;
    List<String> command = new ArrayList<>(List.of("env", "FLINK_CONF_DIR=" + conf()));
    command.addAll(command("org.apache.flink.client.cli.CliFrontend"));
    command.addAll(arguments);
    assertThat(processes.run(log, home(), command)).as(() -> Processes.output(log)).isZero();
    return Pattern.compile(answer)
        .matcher(Processes.output(log))
        .results()
        .findFirst()
        .orElseThrow()
        .group(1);
  }

  private List<String> command(String... mainAndArguments) {
    List<String> command =
        Processes.java(
            Processes.JAVA,
            List.of(conf(), LIB.resolve("*")),
            "-Duser.home=" + home(),
            "-Djava.io.tmpdir=" + root.resolve("tmp"),
            "-Dorg.apache.logging.log4j.level=WARN");
    command.addAll(List.of(mainAndArguments));
    return command;
  }
}
