package io.sheetberg.health;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.alerts.Alerts;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class CautionsTest extends SiteTest {
  private static final String CONTRACT =
      "tables: {sales: {files: 'sales*', columns: {item: {required: true}, amount: double}}}\n";
  private static final String WRONG_TOTAL = "Item,Amount\na,1\nb,2\nc,4\nTotal,9\n";

  @Test
  void aCautionIsInEveryOutputUntilItsCauseIsMended() throws IOException {
    site.drop("sales 2025-01.csv", WRONG_TOTAL);
    String line =
        "sales, sales 2025-01.csv: The file has the total 9 in B5, but its records add up to 7";

    assertThat(site.run("ingest").out()).containsOnlyOnce(line);
    assertThat(site.run("status").out()).containsOnlyOnce(line);
    assertThat(site.run("status", "--json").out()).contains("\"kind\":\"totals_mismatch\"");
    site.run("report", "--out", folder.resolve("report").toString());
    assertThat(Files.readString(folder.resolve("report/index.html"))).contains("add up to 7");
    assertThat(health()).containsExactly("sales|2025-01|caution|1|3|0|mismatch|0|0");

    site.deliver("sales 2025-01.csv", WRONG_TOTAL.replace('9', '7'));
    assertThat(site.run("status").out()).doesNotContain("disagree");
    site.run("retract", "sales 2025-01.csv");
    assertThat(health()).isEmpty();
  }

  @Test
  void aSheetWithManyWrongTotalsIsListedOnceWithTheWorst() {
    site.deliver(
        "costs.csv",
        "Site,Rent,Fees,Fuel,Food,Tax\na,10,20,30,40,50\nb,11,21,31,41,51\nc,15,25,35,45,55\nTotal,37,68,99,146,160\n");

    assertThat(site.run("status").out())
        .containsOnlyOnce("has the total")
        .contains(
            "the total 146 in E5, but its records add up to 126",
            "ingest_events has 4 more like this, as in tax, fuel, fees.");
    assertThat(site.rows("ingest_events", "kind")).filteredOn("totals_mismatch"::equals).hasSize(5);
  }

  @Test
  void eachTableOfASplitFeedHasTheCaution() {
    site.deliver("sales 2025-01.csv", "Item,Region,Units,Amount\na,North,3,1\nb,South,5,2\n");
    site.deliver("takings 2025-02.csv", "Item,Region,Units,Amount\nc,East,7,4\nd,West,9,8\n");

    update();

    assertThat(site.run("status").out()).containsOnlyOnce("sales looks like one feed with takings");
    assertThat(status().cautionsOf(List.of("takings"))).hasSize(1);
    assertThat(site.rows(HealthTable.NAME, "table_name", "cautions"))
        .containsExactly("sales|[tables_alike]", "takings|[tables_alike]");
  }

  @Test
  void anUnpivotedHeaderIsNotToldToBeRetyped() {
    site.configure(
        "tables: {plan: {files: 'plan*', max_invalid: 90%, unpivot: {keep: [account], names: [day], value: amount}, columns: {account: string, day: date, amount: long}}}\n");
    site.deliver(
        "plan.csv",
        "Account,2025-01-31,2025-02-28,2025-03-31,Apr-25,YTD\nRent,1,2,4,8,70\nFees,3,5,9,6,90\n");

    assertThat(site.rows("plan_invalid", "reason"))
        .hasSize(4)
        .noneMatch(reason -> reason.contains("Write it as"))
        .anyMatch(reason -> reason.matches("F1 .*\"YTD\" heads.*totals or compares.*`keep`."))
        .anyMatch(reason -> reason.matches("E1 .*\"Apr-25\" heads.*headers are periods.*"));
  }

  @Test
  void healthHasARowForEachPeriodWithOrWithoutAFile() {
    site.configure(CONTRACT);
    site.deliver("sales 2025-01.csv", "Item,Amount\na,1\nb,2\n");
    site.deliver("sales 2025-03.csv", "Item,Amount\nc,3\n,40\nd,5\n");
    site.deliver("sales 2025-04.csv", "");

    assertThat(update()).isTrue();
    assertThat(update()).as("nothing has changed").isFalse();
    assertThat(health())
        .containsExactly(
            "sales|2025-01|ok|1|2|0|none|0|0",
            "sales|2025-02|missing|0|0|0|none|0|0",
            "sales|2025-03|caution|1|2|1|none|0|0",
            "sales|2025-04|failed|0|0|0|none|0|1");
    assertThat(site.rows(HealthTable.NAME, "source_period", "kept_out", "cautions"))
        .contains("2025-03|{amount=40.0}|[amount_kept_out]");
  }

  @Test
  void healthCountsTheRowsThatANewerFileHasLeft() {
    site.configure(
        "tables: {sales: {files: 'sales*', mode: overwrite_partitions, partition_by: [item], columns: {item: string, amount: double}}}\n");
    site.deliver("sales 2025-01.csv", "Item,Amount\na,1\nb,2\n");
    site.deliver("sales 2025-02.csv", "Item,Amount\nb,3\n");

    update();

    assertThat(site.rows(HealthTable.NAME, "source_period", "rows_valid"))
        .containsExactly("2025-01|1", "2025-02|1");
  }

  @Test
  void aGapIsAlertedOnceThoughNoEventRecordsIt() {
    site.deliver("sales 2025-01.csv", items("a,1"));
    site.deliver("sales 2025-03.csv", items("b,2"));
    List<String> sent = new ArrayList<>();

    for (int run = 0; run < 2; run++) {
      Alerts alerts =
          new Alerts(site.warehouse(), (subject, text) -> sent.add(text), Clock.systemUTC());
      alerts.note(status().cautions());
      alerts.send();
    }

    assertThat(sent).singleElement().asString().contains("period_missing in sales");
  }

  private WarehouseStatus status() {
    return WarehouseStatus.read(site.warehouse(), site.settings().config());
  }

  private boolean update() {
    return HealthTable.update(site.warehouse(), status());
  }

  private List<String> health() {
    return site.rows(
        HealthTable.NAME,
        "table_name",
        "source_period",
        "state",
        "files",
        "rows_valid",
        "rows_invalid",
        "totals_check",
        "files_held",
        "files_failed");
  }
}
