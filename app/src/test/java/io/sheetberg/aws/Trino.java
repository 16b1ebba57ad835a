package io.sheetberg.aws;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.sheetberg.support.Json;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.sqlite.JDBC;

/** Trino, the engine under Athena, reading through moto's Glue. */
final class Trino {
  private Trino() {}

  /** For each named query, its rows as a JSON array of objects. */
  static JsonNode run(Path folder, URI aws, String database, Map<String, String> queries)
      throws IOException {
    Files.write(folder.resolve("queries.json"), Json.write(queries));
    List<String> command =
        Processes.java(
            Processes.TOOLS.resolve("java25"),
            List.of(Processes.TOOLS.resolve("trino/*"), sqliteDriver()),
            "--add-modules=jdk.incubator.vector",
            "-Duser.timezone=UTC",
            Path.of("src/test/trino/Queries.java").toAbsolutePath().toString(),
            database);
    try (Processes processes = new Processes(Moto.environment(aws, "analyst"))) {
      assertThat(processes.run("trino", folder, command))
          .as(() -> Processes.output("trino"))
          .isZero();
    }
    return Json.read(Files.readAllBytes(folder.resolve("answers.json")), JsonNode.class);
  }

  private static Path sqliteDriver() {
    return Path.of(
        URI.create(JDBC.class.getProtectionDomain().getCodeSource().getLocation().toString()));
  }
}
