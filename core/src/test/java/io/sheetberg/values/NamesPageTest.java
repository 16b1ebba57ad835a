package io.sheetberg.values;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.contract.Manual;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/names.md. */
class NamesPageTest {
  private static final Manual PAGE = Manual.page("names.md");

  @Test
  void tablesAndPeriods() {
    assertThat(PAGE.table("Path"))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              SourceName source = SourceName.of(row.get(0), List.of(row.get(1)));
              assertThat(source.table(row.get(1))).isEqualTo(row.get(2));
              assertThat(String.valueOf(source.period(row.get(1), null, null)))
                  .isEqualTo(row.get(3));
            });
  }

  @Test
  void columns() {
    assertThat(PAGE.table("Header"))
        .isNotEmpty()
        .allSatisfy(row -> assertThat(Names.column(row.get(0))).isEqualTo(row.get(1)));
  }

  @Test
  void spellings() {
    assertThat(PAGE.table("Period")).isNotEmpty();
    for (List<String> row : PAGE.table("Period")) {
      assertThat(row.get(1).split("; ", -1))
          .allSatisfy(
              name ->
                  assertThat(String.valueOf(SourceName.of(name).period("", null, null)))
                      .as(name)
                      .isEqualTo(row.get(0)));
    }
  }
}
