package io.sheetberg.layout;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.layout.scan.SheetScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LargeSheetTest {
  private static final int WINDOW_CELLS = 1500;
  private static final int RECORDS = 6000;

  private final List<String> lines = new ArrayList<>(List.of("Sales", "", "Order|Customer|Amount"));
  private long sum;

  LargeSheetTest() {
    Random random = new Random(11);
    for (int record = 0; record < RECORDS; record++) {
      int amount = 1 + random.nextInt(90_000);
      sum += amount;
      lines.add("A" + record + "|Customer " + record % 17 + "|" + amount);
    }
  }

  private static SheetScan scan(Grid grid) {
    return new SheetScan(grid, LayoutHints.NONE, WINDOW_CELLS);
  }

  @Test
  void checksAClosingTotalInOneReading() {
    lines.addAll(List.of("Total||" + sum, "", "Source: the sales ledger"));
    Grid grid = new Grid(lines).merge(1, 1, 1, 3).merge(RECORDS + 4, 1, RECORDS + 4, 2);
    Found found = Found.by(scan(grid));
    assertThat(found.roles()).isEqualTo("tH" + ".".repeat(RECORDS) + "Tn");
    assertThat(found.table().totalChecks())
        .containsExactly(new TotalCheck(RECORDS + 4, 3, (double) sum, (double) sum, true));
    assertThat(grid.readings()).isOne();
  }

  @Test
  void checksAnOpeningTotalInOneReading() {
    lines.add(3, "Total||" + (sum + 50_000));
    Grid grid = new Grid(lines);
    assertThat(Found.by(scan(grid)).table().totalChecks())
        .containsExactly(new TotalCheck(4, 3, (double) (sum + 50_000), (double) sum, false));
    assertThat(grid.readings()).isOne();
  }

  @Test
  void restartsOnceForAllThatCameTooLate() {
    lines.add(3, "World|Everyone|" + sum);
    lines.set(3000, lines.get(3000) + "|late remark");
    lines.add(4000, "!Exports");
    SheetScan scan = scan(new Grid(lines));
    Found found = Found.by(scan);
    assertThat(found.restarts).isOne();
    assertThat(found.table().blocks().get(0).totalRows()).containsExactly(4);
    assertThat(found.headers()).containsExactly("Order", "Customer", "Amount", "");
    assertThat(found.sections).containsEntry(4002, "Exports").doesNotContainKey(4000);
    Found again = Found.by(scan);
    assertThat(again.restarts).isZero();
    assertThat(again.records).isEqualTo(found.records).hasSize(RECORDS);
  }

  @Test
  void restartsForAMergeAmongTheRecords() {
    lines.set(5000, "B1|Ash|5");
    lines.set(5001, "B2||6");
    Found found = Found.by(scan(new Grid(lines).merge(5001, 2, 5002, 2)));
    assertThat(found.restarts).isOne();
    assertThat(found.records).contains("B2|Ash|6");
  }

  @Test
  void findsOtherTablesBesideAndBelow() {
    List<String> side = List.of("Region|Target", "East|5", "West|7", "South|4");
    for (int at = 0; at < side.size(); at++) {
      lines.set(2 + at, lines.get(2 + at) + "||" + side.get(at));
    }
    lines.addAll(List.of("", "Name|Grade|Salary", "Ann|B|41000", "Bo|C|38500"));
    assertThat(Found.by(scan(new Grid(lines))).layout.tables())
        .extracting(TableLayout::dataRows)
        .containsExactly(3L, (long) RECORDS, 2L);
  }

  @Test
  void keepsALargeTableThatEndsLongBeforeTheSheet() {
    List<String> second = List.copyOf(lines.subList(3, lines.size()));
    lines.addAll(List.of("", "Returns", "Return|Buyer|Refund"));
    lines.addAll(second);
    assertThat(Found.by(scan(new Grid(lines))).layout.tables())
        .extracting(TableLayout::dataRows)
        .containsExactly((long) RECORDS, (long) RECORDS);
  }

  @Test
  void readsOnlyTheFirstRowsForTheHeads() {
    Grid grid = new Grid(lines);
    assertThat(scan(grid).heads()).extracting(TableHead::headerRows).containsExactly(List.of(3));
    assertThat(grid.rowsRead()).isLessThan(RECORDS / 10);
  }

  @Test
  void readsASmallSheetOnceHoweverOftenItIsRun() {
    Grid grid = new Grid(lines);
    SheetScan scan = SheetScan.of(grid, LayoutHints.NONE);
    assertThat(scan.heads()).hasSize(1);
    assertThat(Found.by(scan).records).isEqualTo(Found.by(scan).records).hasSize(RECORDS);
    assertThat(grid.readings()).isOne();
  }
}
