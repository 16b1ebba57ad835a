package io.sheetberg.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Fills the launcher's start-up cache. It runs the common commands on some sample files, so that
 * the JVM can list the classes to share, and writes the options that use the cache.
 */
final class CdsTraining {
  private static final List<String> SAMPLES =
      List.of("Finance FY25.xlsx", "sales/Sales_2025-03.xlsx", "freight/Freight 2025-06.csv");

  private CdsTraining() {}

  /** Takes the folder of the sample files, and the cache's. */
  public static void main(String[] arguments) throws IOException {
    Path cache = Path.of(arguments[1]).toAbsolutePath();
    writeOptions(cache);
    runCommands(Path.of(arguments[0]), Files.createTempDirectory("training"));
    System.exit(0);
  }

  private static void runCommands(Path testdata, Path stage) throws IOException {
    Path landing = stage.resolve("landing");
    Path warehouse = stage.resolve("warehouse");
    Path plain = Files.createFile(stage.resolve("sheetberg.yaml"));
    Path contracts = testdata.resolve("contracts/sheetberg.yaml");
    for (String sample : SAMPLES) {
      Path copy = landing.resolve(sample);
      Files.createDirectories(copy.getParent());
      Files.copy(testdata.resolve("landing").resolve(sample), copy);
      run(contracts, warehouse, "inspect", copy);
      run(plain, warehouse, "inspect", "--json", copy);
      run(plain, warehouse, "inspect", "--cells", copy);
    }
    run(plain, warehouse, "ingest", "--help");
    run(plain, warehouse, "draft", landing);
    run(plain, warehouse, "ingest", landing);
    Files.copy(
        testdata.resolve("landing/sales/Sales_2025-06.xlsx"),
        landing.resolve(SAMPLES.get(1)),
        StandardCopyOption.REPLACE_EXISTING);
    run(plain, warehouse, "ingest");
    run(plain, warehouse, "status");
    run(plain, warehouse, "status", "--json");
    for (String format : List.of("table", "csv", "json")) {
      run(plain, warehouse, "sql", "--format", format, "from sales, ingest_files limit 1");
    }
    Warmup.readAndCommit();
    run(plain, warehouse, "retract", SAMPLES.get(0));
  }

  private static void run(Path config, Path warehouse, Object... words) {
    PrintWriter log = new PrintWriter(System.err, true, UTF_8);
    int status =
        Sheetberg.run(
            log,
            log,
            Stream.concat(Stream.of(words), Stream.of("--config", config, "--warehouse", warehouse))
                .map(Object::toString)
                .toArray(String[]::new));
    if (status > Sheetberg.FILE_NEEDS_ATTENTION) {
      System.exit(status);
    }
  }

  /** The class path is spelled out, since shared classes need the same order at every start. */
  private static void writeOptions(Path cache) throws IOException {
    List<String> jars = new ArrayList<>();
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(jar);
      boolean isDuckDb = path.getFileName().toString().startsWith("duckdb_jdbc");
      jars.add(isDuckDb ? NativeLibraries.unpackDuckDb(path, cache).toString() : jar);
    }
    Files.writeString(
        cache.resolve("next"),
        Stream.of(
                "-XX:SharedArchiveFile=" + cache.resolve("classes.jsa"),
                NativeLibraries.unpackSqlite(cache),
                "--class-path=" + String.join(File.pathSeparator, jars))
            .map(option -> '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n")
            .collect(joining()));
  }
}
