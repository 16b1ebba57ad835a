package io.sheetberg.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.layout.scan.SheetScan;
import org.junit.jupiter.api.Test;

/** Random tables in random decoration give exactly their records, and totals that match. */
class DecorationTest {
  @Test
  void smallSheets() {
    for (long seed = 0; seed < Long.getLong("seeds", 1000); seed++) {
      check(seed, 12, Integer.MAX_VALUE);
    }
    // Its last two records are both called "Total Gas & Power".
    check(5794, 12, Integer.MAX_VALUE);
  }

  @Test
  void streamedSheets() {
    for (long seed = 0; seed < Long.getLong("seeds", 1000) / 40; seed++) {
      check(seed, 1500, 1500);
    }
  }

  static void check(long seed, int size, int windowCells) {
    Report report = new Report(seed * 7919, size);
    Grid typed = new Grid(report.lines);
    for (Grid grid : new Grid[] {typed, typed.asText()}) {
      Found found = Found.by(new SheetScan(grid, LayoutHints.NONE, windowCells));
      assertThat(found.records).as("seed %d%n%s", seed, grid).isEqualTo(report.records);
      assertThat(found.table().totalChecks())
          .as("seed %d%n%s", seed, grid)
          .allMatch(TotalCheck::matches);
      assertThat(found.layout.doubt()).isNull();
    }
  }
}
