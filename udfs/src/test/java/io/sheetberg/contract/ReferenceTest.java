package io.sheetberg.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.sheetberg.sql.ReadWorkbook;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs the contract reference, in which a section has at most one example. */
class ReferenceTest {
  static final Manual PAGE = Manual.contractReference();

  @TempDir Path landing;

  @TestFactory
  Stream<DynamicTest> everyExampleDoesWhatThePageShows() {
    return PAGE.sections().stream()
        .filter(section -> !section.blocks("yaml").isEmpty())
        .map(section -> dynamicTest(section.title(), () -> run(section)));
  }

  @Test
  void everyKeyIsExplained() {
    assertThat(PAGE.table("Key"))
        .extracting(row -> row.get(0))
        .containsAll(ConfigLoader.KEYS)
        .containsAll(ConfigLoader.LANDING_KEYS)
        .containsAll(ContractLoader.KEYS)
        .containsAll(ColumnLoader.KEYS);
  }

  private void run(Manual section) throws IOException {
    assertThat(section.blocks("yaml")).hasSize(1);
    String yaml = section.blocks("yaml").get(0);
    if (!section.blocks("text").isEmpty()) {
      assertThatThrownBy(() -> ConfigLoader.parse(yaml, "sheetberg.yaml"))
          .hasMessage(section.blocks("text").get(0).strip());
    } else if (section.blocks("csv").isEmpty() || !section.blocks("sql").isEmpty()) {
      // WarehouseExamplesTest runs those with a query.
      assertThat(ConfigLoader.parse(yaml, "sheetberg.yaml")).isNotEqualTo(Config.EMPTY);
    } else {
      List<String> header = section.header("Row");
      assertThat(load(section, yaml).map(row -> shown(row, header)))
          .containsExactlyElementsOf(section.table("Row"));
    }
  }

  private Stream<Row> load(Manual section, String yaml) throws IOException {
    Path file = landing.resolve(section.matches("`([^`]+)`:\n\n```csv").get(0));
    Files.createDirectories(file.getParent());
    Files.writeString(file, section.blocks("csv").get(0));
    List<Row> rows = new ArrayList<>();
    ReadWorkbook function = new ReadWorkbook();
    function.setCollector(new ListCollector<>(rows));
    function.eval(file.toString(), "landing: '" + landing + "'\n" + yaml);
    return rows.stream()
        .sorted(
            Comparator.comparing(row -> Objects.requireNonNullElse((Integer) row.getField(3), 0)));
  }

  /** The row as the page shows one: an invalid record by the cells that its reason names. */
  private static List<String> shown(Row row, List<String> header) {
    String status = (String) row.getField(0);
    String reason = (String) row.getField(5);
    List<String> cells = new ArrayList<>();
    cells.add(Objects.toString(row.getField(3), ""));
    if (status.equals("invalid")) {
      reason = String.join(", ", new Manual(reason).matches("\\b([A-Z]\\d+)\\b"));
    }
    cells.add(reason == null ? status : status + ": " + reason);
    for (String column : header.subList(2, header.size())) {
      Object value =
          column.equals("source_period")
              ? row.getField(4)
              : ((Map<?, ?>) Objects.requireNonNullElse(row.getField(6), Map.of())).get(column);
      cells.add(status.equals("valid") ? String.valueOf(value) : "");
    }
    return cells;
  }
}
