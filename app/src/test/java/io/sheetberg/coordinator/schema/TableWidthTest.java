package io.sheetberg.coordinator.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.SiteTest;
import io.sheetberg.workbook.Addresses;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Files with very many columns load, or are refused before they cost much. */
class TableWidthTest extends SiteTest {
  @Test
  void filesThatKeepBringingColumnsGetFewEventsAndAreHeldAtTheLimit() {
    String[] paths = new String[14];
    for (int file = 0; file < paths.length; file++) {
      paths[file] = "s_" + (2000 + file) + ".csv";
      site.drop(paths[file], wide(file * 100, 100, 2));
    }

    site.load(paths);

    assertThat(site.statuses()).filteredOn(status -> status.endsWith("|loaded")).hasSize(11);
    assertThat(site.rows("ingest_files", "reason"))
        .filteredOn(reason -> reason.contains("lacks 1,100") && reason.contains("unpivot"))
        .hasSize(3);
    assertThat(site.rows("ingest_events", "kind", "column_name"))
        .filteredOn(event -> event.startsWith("column_missing"))
        .hasSizeLessThanOrEqualTo(paths.length)
        .containsOnly("column_missing|null");
  }

  @Test
  void aSheetThatIsBothVeryWideAndLongIsRefusedAndItsNeighbourLoads() {
    site.drop("wide.csv", wide(0, 16_383, 100));
    site.drop("s.csv", items("a,1"));

    site.load("s.csv", "wide.csv");

    assertThat(site.statuses()).containsExactly("s.csv|loaded", "wide.csv|failed");
    assertThat(site.rows("ingest_files", "reason"))
        .anyMatch(why -> why.contains("1,500,000 cells"));
  }

  private static String wide(int first, int columns, int rows) {
    String header =
        IntStream.range(first, first + columns)
            .mapToObj(column -> ",Code " + Addresses.letters(column + 1))
            .collect(Collectors.joining("", "Item", ""));
    return lines(
        header, 0, rows, row -> "item " + first + "." + row + ("," + (row + 1)).repeat(columns));
  }
}
