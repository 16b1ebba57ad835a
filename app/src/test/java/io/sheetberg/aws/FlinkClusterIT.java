package io.sheetberg.aws;

import static io.sheetberg.aws.Processes.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.settings.Settings;
import io.sheetberg.store.Locations;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.S3Client;

/** The job's jar on a self-run cluster, parent first, with checkpoints on S3. */
class FlinkClusterIT {
  private static final int FILES = 120;
  private static final int ROWS = 1_000;

  @TempDir private Path root;
  private final Map<String, String> expected = new TreeMap<>();

  @Test
  void noRowIsLostOrDoubledWhenTheCommittingTaskManagerIsKilled() throws Exception {
    URI endpoint = URI.create("http://127.0.0.1:" + Processes.freePort());
    Map<String, String> environment = new HashMap<>(Moto.environment(endpoint, "test"));
    FileUtils.copyDirectory(
        Processes.TOOLS.resolve("flink-s3").toFile(), root.resolve("plugins/s3").toFile());
    environment.put("FLINK_PLUGINS_DIR", root.resolve("plugins").toString());
    String options =
        """
        classloader.resolve-order: parent-first
        parallelism.default: 2
        execution.checkpointing.dir: s3://checkpoints/sheetberg
        s3.endpoint: %s
        s3.path.style.access: true
        s3.access-key: test
        s3.secret-key: dummy
        """
            .formatted(endpoint);
    String config =
        Files.writeString(
                root.resolve("sheetberg.yaml"),
                "landing: in\nwarehouse: lake\n" + EveryFormat.CONTRACT)
            .toString();
    deliver(0, 10, 0);
    try (Processes servers = new Processes(environment);
        FlinkCluster cluster =
            new FlinkCluster("self-run", root.resolve("flink"), environment, options)) {
      Map<String, Process> taskManagers = new HashMap<>();
      List.of("one", "two").forEach(id -> taskManagers.put(id, cluster.startTaskManager(id)));
      startS3(servers, endpoint);
      String job = cluster.submit(List.of(), "--config", config);
      cluster.awaitCheckpoint(job);
      eventually().until(() -> loaded(config) == 10);
      String victim = cluster.get(cluster.task(job, 1)).at("/subtasks/0/taskmanager-id").asText();

      try (WatchService commits = root.getFileSystem().newWatchService()) {
        root.resolve("lake/_sheetberg/intents")
            .register(commits, StandardWatchEventKinds.ENTRY_CREATE);
        deliver(5, FILES, 1);
        assertThat(commits.poll(4, TimeUnit.MINUTES)).as("a commit has begun").isNotNull();
        taskManagers.get(victim).destroyForcibly().onExit().join();
      }
      cluster.startTaskManager("spare");
      deliver(0, 20, 2);

      eventually()
          .untilAsserted(
              () -> assertThat(sums(config)).containsExactlyElementsOf(expected.values()));
      cluster.awaitCheckpoint(job);
      JsonNode checkpoints = cluster.get("/jobs/" + job + "/checkpoints");
      assertThat(checkpoints.at("/latest/restored/external_path").asText())
          .startsWith("s3://checkpoints/sheetberg/");
      assertThat(sums(config)).containsExactlyElementsOf(expected.values());

      requireEveryFormatToLoad(config);
    }
  }

  /** On the same cluster, since another would take as long to start as this test takes. */
  private void requireEveryFormatToLoad(String config) throws Exception {
    EveryFormat.write(root.resolve("formats"), config);
    Files.move(root.resolve("formats"), root.resolve("in/formats"));
    eventually()
        .untilAsserted(
            () ->
                assertThat(Moto.get().rows(config, "select item from formats order by 1"))
                    .isEqualTo(EveryFormat.ITEMS));
  }

  private void startS3(Processes servers, URI endpoint) throws IOException {
    Path properties =
        Files.writeString(
            root.resolve("s3proxy.conf"),
            "s3proxy.endpoint=%s\ns3proxy.authorization=none\njclouds.provider=transient\n"
                .formatted(endpoint));
    servers.start(
        "s3proxy",
        root,
        Processes.java(
            Processes.JAVA,
            List.of(Processes.TOOLS.resolve("s3proxy/*")),
            "org.gaul.s3proxy.Main",
            "--properties",
            properties.toString()));
    Processes.awaitPort(endpoint.getPort());
    try (S3Client s3 = Moto.client(S3Client.builder(), endpoint)) {
      s3.createBucket(create -> create.bucket("checkpoints"));
    }
  }

  /** Writes a version of some files, each with rows that no other has. */
  private void deliver(int from, int to, int version) {
    for (int file = from; file < to; file++) {
      String path =
          "sales/%s-%s.csv"
              .formatted(2000 + file / 12, Integer.toString(101 + file % 12).substring(1));
      StringBuilder content = new StringBuilder("item,amount\n");
      long sum = 0;
      for (int row = 0; row < ROWS + version; row++) {
        int amount = (file * 31 + row * 7 + version) % 1_000;
        content
            .append("item ")
            .append(file)
            .append('.')
            .append(row)
            .append(',')
            .append(amount)
            .append('\n');
        sum += amount;
      }
      Locations.write(root + "/in/" + path, content.toString().getBytes(StandardCharsets.UTF_8));
      expected.put(path, path + "," + (ROWS + version) + "," + sum);
    }
  }

  private static int loaded(String config) {
    AtomicInteger files = new AtomicInteger();
    try (Warehouse warehouse = Warehouse.open(Settings.load(config, null).warehouse())) {
      LedgerTable.readEntries(warehouse, 0, entry -> files.incrementAndGet());
    }
    return files.get();
  }

  private static List<String> sums(String config) {
    return Moto.get()
        .rows(
            config,
            "select source_file, count(*), sum(amount)::bigint from sales group by 1 order by 1");
  }
}
