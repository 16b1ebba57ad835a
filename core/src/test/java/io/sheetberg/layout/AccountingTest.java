package io.sheetberg.layout;

import static io.sheetberg.layout.Found.assertRoles;
import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.layout.scan.SheetScan;
import io.sheetberg.workbook.Row;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;

/** Whatever a sheet holds, each cell outside a header is handed over exactly once. */
class AccountingTest {
  private static final List<String> CELLS =
      List.of(
          "",
          "",
          "",
          "1",
          "2",
          "3",
          "12.5",
          "2024",
          "2025",
          "=6",
          "Total",
          "Total Tools",
          "Name",
          "Name",
          "Amount",
          "Cash:",
          "n/a",
          "----",
          "2025-01-31",
          "Source: the ledger",
          "Table 2");

  @Test
  void smallSheets() {
    for (long seed = 0; seed < 1000; seed++) {
      check(seed, 20);
    }
  }

  @Test
  void streamedSheets() {
    for (long seed = 0; seed < 25; seed++) {
      check(seed, 2000);
    }
  }

  static void check(long seed, int rows) {
    Grid grid = new Grid(lines(new Random(seed * 7919), rows));
    Tally tally = new Tally();
    SheetLayout layout = new SheetScan(grid, LayoutHints.NONE, 600).run(tally);
    List<String> expected = new ArrayList<>();
    if (layout.passedOver() == null) {
      grid.read(row -> expected.addAll(addresses(row)));
    }
    assertThat(tally.cells).as("seed %d%n%s", seed, grid).doesNotHaveDuplicates();
    Set<String> handed = new HashSet<>(tally.cells);
    expected.removeIf(
        cell -> handed.contains(cell) || tally.headerRows.contains(cell.replaceAll(":.*", "")));
    assertThat(expected).as("seed %d%n%s", seed, grid).isEmpty();
  }

  /** Stretches of rows that are alike, so that tables form. */
  private static List<String> lines(Random random, int rows) {
    List<String> lines = new ArrayList<>();
    for (int left = 1 + random.nextInt(rows); left > 0; ) {
      int[] pattern = random.ints(1 + random.nextInt(7), 0, CELLS.size()).toArray();
      for (int run = random.nextInt(3) == 0 ? random.nextInt(rows / 3) : 1;
          run > 0;
          run--, left--) {
        StringJoiner line = new StringJoiner("|", random.nextInt(9) == 0 ? "!" : "", "");
        for (int cell : pattern) {
          line.add(CELLS.get(random.nextInt(8) == 0 ? random.nextInt(CELLS.size()) : cell));
        }
        lines.add(line.toString());
      }
    }
    return lines;
  }

  private static List<String> addresses(Row row) {
    List<String> addresses = new ArrayList<>();
    for (int cell = 0; cell < row.size(); cell++) {
      addresses.add(row.rowNumber() + ":" + row.column(cell));
    }
    return addresses;
  }

  private static final class Tally implements LayoutListener {
    final List<String> cells = new ArrayList<>();
    final Set<String> headerRows = new HashSet<>();

    @Override
    public void restart() {
      cells.clear();
      headerRows.clear();
    }

    @Override
    public void table(TableHead table) {
      table.headerRows().forEach(row -> headerRows.add(row.toString()));
    }

    @Override
    public void record(TableHead table, Row row, List<String> sections) {
      cells.addAll(addresses(row));
    }

    @Override
    public void skipped(Row row, SkipKind kind, String reason) {
      cells.addAll(addresses(row));
    }
  }

  @Test
  void takesNoRowOfSignsForARecord() {
    assertRoles(
        "Hn...n",
        """
        Invoice|Customer|Kilos|Amount
        ||-|$
        A1|Birch|54|904.5
        A2|Cedar|-|-
        A3|Dale|27|452.25
        ```
        """);
  }
}
