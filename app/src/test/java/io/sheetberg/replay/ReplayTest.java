package io.sheetberg.replay;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.SiteTest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReplayTest extends SiteTest {
  private static final String JANUARY = "s_2025-01.csv";
  private static final String FEBRUARY = "s_2025-02.csv";

  @BeforeEach
  void loadTwoMonths() {
    site.deliver(JANUARY, items("a,1", "b,500"));
    site.deliver(FEBRUARY, items("c,2.5", "d,600"));
  }

  @Test
  void aNewRuleCleansStoredRowsOfOnePeriod() {
    contract("{type: double, maximum: 100}");
    site.delete(JANUARY);
    assertThat(site.run("status").out()).containsSubsequence("older contract:", JANUARY, FEBRUARY);

    assertThat(site.run("replay", "--period", "Jan 2025").status()).isZero();

    assertThat(site.rows("s", "item")).containsExactly("a", "c", "d");
    assertThat(site.run("status").out())
        .containsSubsequence("older contract:", FEBRUARY)
        .doesNotContain(JANUARY)
        .contains("500.00 of amount");
  }

  @Test
  void theLoadedVersionIsReplayedWhileTheLatestIsFailed() {
    site.deliver(JANUARY, "%PDF-1.7\n");
    contract("{type: double, maximum: 100}");

    site.run("replay", "--table", "s");

    assertThat(site.rows("s", "item")).containsExactly("a", "c");
    assertThat(site.statuses()).containsExactly(JANUARY + "|failed", FEBRUARY + "|loaded");
  }

  @Test
  void aChangedTypeIsRefusedUntilTheTableIsRebuiltInOneCommit() {
    contract("{type: 'decimal(9,2)'}");
    CommandResult refused = site.run("ingest");
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("amount of table s is double", "sheetberg replay --table s");
    List<List<String>> seen = new CopyOnWriteArrayList<>();
    Faults.install(
        (point, table) -> {
          if (table.equals("s") && point != Faults.Point.REFRESH) {
            seen.add(site.rows("s", "amount"));
          }
        });

    assertThat(site.run("replay", "--table", "s").status()).isZero();

    assertThat(seen)
        .containsExactly(
            List.of("1.0", "2.5", "500.0", "600.0"), List.of("1.00", "2.50", "500.00", "600.00"));
  }

  @Test
  void aRebuildThatWouldLoseAFileChangesNothing() {
    site.configure(
        "tables: {s: {files: '*', columns: {amount: {type: long}, branch: {type: string, required: true}}}}");

    CommandResult outcome = site.run("replay", "--table", "s");

    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("nothing has changed", JANUARY);
    assertThat(site.rows("s", "amount")).containsExactly("1.0", "2.5", "500.0", "600.0");
  }

  @Test
  void aNewContractMovesFilesOutOfTheirInferredTable() {
    site.configure("tables: {sales: {files: 's_*', raw: true}}");

    site.run("replay", "--table", "sales");

    assertThat(site.rows("s", "item")).isEmpty();
    assertThat(site.rows("sales", "item")).containsExactly("a", "b", "c", "d");
    assertThat(site.rows("sales_raw", "amount")).containsExactly("1", "2.5", "500", "600");
  }

  @Test
  void copiesThatANewContractBringsTogetherCountOnce() {
    site.deliver("old/s_2025-01.csv", items("a,1", "b,500"));
    site.configure("tables: {s: {files: '**'}}");

    site.run("replay");

    assertThat(site.rows("s", "item")).containsExactly("a", "b", "c", "d");
    assertThat(site.rows("old_s", "item")).isEmpty();
    assertThat(site.statuses()).contains("old/s_2025-01.csv|duplicate");
  }

  private void contract(String amount) {
    site.configure("tables: {s: {files: '*', columns: {amount: " + amount + "}}}");
  }

  /** Or each thousand files of a replay would read the whole table. */
  @Test
  void theSearchForAThousandFilesRowsPassesOverOtherDataFiles() {
    site.deliver("many_2024.csv", items("a,1"));
    site.deliver("many_2025.csv", items("b,2"));
    List<String> paths = IntStream.range(2025, 3025).mapToObj("many_%s.csv"::formatted).toList();

    assertThat(TableRows.plan(site.table("many"), DataFileChecks.fromSources(paths))).hasSize(1);
  }
}
