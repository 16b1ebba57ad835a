package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import de.siegmar.fastcsv.reader.CsvReader;
import io.sheetberg.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples of the contract reference that load several files and then ask a query. */
class WarehouseExamplesTest {
  @TempDir Path root;

  @TestFactory
  Stream<DynamicTest> everyQueryAnswersAsThePageShows() {
    return Manual.contractReference().sections().stream()
        .filter(section -> !section.blocks("sql").isEmpty() && !section.blocks("csv").isEmpty())
        .map(section -> dynamicTest(section.title(), () -> run(section)));
  }

  private void run(Manual section) throws IOException {
    try (Site site = new Site(Files.createTempDirectory(root, "site"))) {
      site.configure(section.blocks("yaml").get(0));
      List<String> paths = section.matches("`([^`]+)`:\n\n```csv");
      for (int file = 0; file < paths.size(); file++) {
        site.deliver(paths.get(file), section.blocks("csv").get(file));
      }
      String query = section.blocks("sql").get(0);
      // What is late is found by the job itself.
      if (query.contains("file_late")) {
        assertThat(site.run("ingest").status()).isZero();
      }
      List<List<String>> answer =
          CsvReader.builder().ofCsvRecord(site.run("sql", "--format", "csv", query).out()).stream()
              .map(line -> line.getFields().stream().map(v -> v.isEmpty() ? "null" : v).toList())
              .toList();
      assertThat(answer.subList(1, answer.size()))
          .isNotEmpty()
          .containsExactlyElementsOf(section.table("`" + answer.get(0).get(0) + "`"));
    }
  }
}
