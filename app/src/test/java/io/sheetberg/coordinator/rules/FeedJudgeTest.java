package io.sheetberg.coordinator.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.SiteTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A file that repeats another path's. */
class FeedJudgeTest extends SiteTest {
  private static final String REPLACE = "tables: {sales: {files: '*', revisions: replace}}";

  @Test
  void aCopyReadWithItsOriginalIsADuplicateAndLeavesTheirSharedDataFile() {
    site.drop("sales.csv", items("a,1"));
    site.drop("sales (1).csv", items("a,1"));

    site.load("sales.csv", "sales (1).csv");

    assertThat(site.statuses()).containsExactly("sales (1).csv|duplicate", "sales.csv|loaded");
    assertThat(site.rows("sales", "source_file")).containsExactly("sales.csv");
    assertThat(site.rows("ingest_sheets", "source_file")).containsExactly("sales.csv");
  }

  @Test
  void theSameBytesForAnotherPeriodLoad() {
    site.deliver("rent_2025-01.csv", items(0, 20));
    site.deliver("rent_2025-02.csv", items(0, 20));

    assertThat(site.rows("rent", "item")).hasSize(40);
  }

  @Test
  void aRevisionIsHeldAndChangesNoSchemaUntilTheOriginalIsRetracted() {
    site.deliver("sales.csv", items("a,1"));
    site.deliver("sales_v2.csv", "Item,Amount,Region\na,2,north\n");
    assertThat(site.statuses()).contains("sales_v2.csv|held");
    assertThat(site.table("sales").schema().findField("region")).isNull();

    assertThat(site.run("retract", "sales.csv").out()).contains("loaded sales_v2.csv");

    assertThat(site.rows("sales", "amount", "region")).containsExactly("2.0|north");
  }

  @Test
  void theLatestRevisionStandsWhateverTheOrderOfArrival() {
    site.configure(REPLACE);
    site.drop("sales.csv", items("a,1"));
    site.drop("sales_v2.csv", items("a,2"));
    site.drop("sales_v3.csv", items("a,3"));

    site.load("sales.csv");
    site.load("sales_v3.csv");
    site.load("sales_v2.csv");
    site.deliver("Copy of sales.csv", items("a,1"));

    assertThat(site.rows("sales", "amount")).containsExactly("3.0");
    assertThat(site.statuses())
        .containsExactly(
            "Copy of sales.csv|duplicate",
            "sales.csv|superseded",
            "sales_v2.csv|superseded",
            "sales_v3.csv|loaded");
    site.run("retract", "sales_v3.csv");
    assertThat(site.rows("sales", "amount")).containsExactly("2.0");
  }

  @Test
  void aCumulativeFileAndAnExtractAreHeld() {
    site.configure("tables: {sales: {files: '*'}}");
    site.deliver("first.csv", items(0, 300));
    site.deliver("to date.csv", items(0, 1500));
    site.deliver("extract.csv", items(100, 160));
    site.deliver("other.csv", items(290, 600));

    assertThat(site.statuses())
        .containsExactly(
            "extract.csv|held", "first.csv|loaded", "other.csv|loaded", "to date.csv|held");
    assertThat(site.rows("ingest_files", "reason"))
        .anyMatch(reason -> reason.contains("repeat those of first.csv"));
  }

  @Test
  void repeatsAreFoundAmongMoreFilesThanStayInMemory() {
    site.configure("tables: {sales: {files: '*'}}");
    String[] paths =
        IntStream.range(0, 1100).mapToObj(n -> "branch " + n + "x.csv").toArray(String[]::new);
    for (int n = 0; n < paths.length; n++) {
      site.drop(paths[n], items(12 * n, 12 * n + 12));
    }
    site.drop("copy.csv", items(0, 12));
    site.drop("export.csv", items(12, 25));
    site.drop("branch 2x v2.csv", items("a,1"));

    site.commit(site.read(paths), site.read("copy.csv", "export.csv", "branch 2x v2.csv"));

    assertThat(site.statuses())
        .filteredOn(status -> !status.endsWith("|loaded"))
        .containsExactly("branch 2x v2.csv|held", "copy.csv|duplicate", "export.csv|held");
    site.run("retract", "branch 1x.csv");
    assertThat(site.rows("sales", "item")).hasSize(1100 * 12 + 1);
  }

  @Test
  void aReExportTakesTheOthersPlaceUnderReplace() {
    site.configure(REPLACE);
    site.deliver("first.csv", items(0, 30));
    site.deliver("again.csv", items(0, 32));

    assertThat(site.rows("sales", "source_file")).hasSize(32).containsOnly("again.csv");
    assertThat(site.statuses()).contains("first.csv|superseded");
  }

  @Test
  void aLongerPeriodThatRepeatsItsMonthsIsHeld() {
    site.deliver("sales_2024-11.csv", items(0, 200));
    site.deliver("sales_2025-02.csv", items(200, 400));
    site.deliver("sales_2025.csv", items(200, 2600));
    site.deliver("sales_FY2025.csv", items(0, 150));
    site.deliver("sales_2025-Q2.csv", items(200, 400));

    assertThat(site.statuses())
        .filteredOn(status -> !status.endsWith("|loaded"))
        .containsExactlyInAnyOrder("sales_2025.csv|held", "sales_FY2025.csv|held");
  }

  @Test
  void aMonthThatRepeatsPartOfItsYearIsHeld() {
    site.deliver("sales_2025.csv", items(0, 2400));
    site.deliver("sales_2025-02.csv", items(200, 400));
    site.deliver("sales_2026-02.csv", items(200, 400));

    assertThat(site.statuses())
        .containsExactlyInAnyOrder(
            "sales_2025.csv|loaded", "sales_2025-02.csv|held", "sales_2026-02.csv|loaded");
  }

  @Test
  void aQuarterTakesThePlaceOfItsMonthsUnderReplace() {
    site.configure(REPLACE);
    site.deliver("sales_2025-01.csv", items(0, 30));
    site.deliver("sales_2025-02.csv", items(30, 60));
    site.deliver("sales_2025-Q1.csv", items(0, 90));

    assertThat(site.rows("sales", "source_file")).hasSize(90).containsOnly("sales_2025-Q1.csv");
  }
}
