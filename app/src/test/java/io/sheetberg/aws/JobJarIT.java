package io.sheetberg.aws;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the job's jar and the launcher's class path hold. */
class JobJarIT {
  private static final Path LAUNCHER_LIB = Path.of("target/lib").toAbsolutePath();

  @Test
  void theJarHoldsNoFlinkNoDuckDbAndNoCommandLine() throws IOException {
    assertThat(classes(FlinkCluster.JOB_JAR))
        .filteredOn(
            name ->
                name.matches("(org/apache/flink|org/duckdb|picocli|io/sheetberg/cli|io/netty)/.*"))
        .isEmpty();
    assertThat(Files.size(FlinkCluster.JOB_JAR))
        .as("Managed Flink's limit")
        .isLessThan(512_000_000);
    assertThat(jars(LAUNCHER_LIB))
        .noneMatch(jar -> jar.endsWith(FlinkCluster.JOB_JAR.getFileName()));
  }

  @Test
  void noClassOfTheJarIsOnFlinksClassPath() throws IOException {
    Set<String> flink = new HashSet<>();
    for (Path jar : jars(FlinkCluster.LIB)) {
      flink.addAll(classes(jar));
    }
    assertThat(classes(FlinkCluster.JOB_JAR)).filteredOn(flink::contains).isEmpty();
  }

  @Test
  void aRunOnFoldersLoadsNothingOfAws(@TempDir Path root) throws IOException {
    Files.writeString(Files.createDirectory(root.resolve("in")).resolve("a.csv"), "a,b\nx,1\n");
    List<String> command =
        Processes.java(
            Processes.JAVA,
            List.of(LAUNCHER_LIB.resolve("*")),
            "-Xlog:class+load:file=classes.txt",
            "io.sheetberg.cli.Sheetberg",
            "ingest",
            "in");
    Map<String, String> environment = Moto.environment(Moto.get().endpoint, "test");
    try (Processes processes = new Processes(environment)) {
      assertThat(processes.run("local", root, command)).isZero();
    }
    assertThat(Files.readAllLines(root.resolve("classes.txt")))
        .anyMatch(line -> line.contains("io.sheetberg.job.sink.Committer"))
        .filteredOn(line -> line.contains("software.amazon") || line.contains("iceberg.aws"))
        .isEmpty();
  }

  private static List<Path> jars(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).toList();
    }
  }

  private static Set<String> classes(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream()
          .map(ZipEntry::getName)
          .filter(name -> name.endsWith(".class"))
          .collect(Collectors.toSet());
    }
  }
}
