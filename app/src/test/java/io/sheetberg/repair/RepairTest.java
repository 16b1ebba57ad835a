package io.sheetberg.repair;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.contract.Config;
import io.sheetberg.health.HealthTable;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.lake.journal.Generations;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.store.Store;
import io.sheetberg.support.SetupException;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.Site;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One test for each thing that a warehouse can lose. */
class RepairTest extends SiteTest {
  private static final String JANUARY = "s_2025-01.csv";
  private static final String FEBRUARY = "s_2025-02.csv";
  private static final String MARCH = "s_2025-03.csv";

  @BeforeEach
  void loadThreeMonths() {
    site.drop(JANUARY, items("a,1"));
    site.drop(FEBRUARY, items("b,2"));
    site.load(JANUARY, FEBRUARY);
    site.deliver(MARCH, items("c,3"));
  }

  @Test
  void aSoundWarehouseIsLeftAlone() {
    assertThat(Repair.mend(site.settings()).findings()).isEmpty();
    assertThat(Generations.reached(site.table(Journal.LEDGER))).isEqualTo(2);
  }

  @Test
  void aLostDataFileIsFoundAndItsRowsComeBackFromTheArchive() {
    loseDataFile("s", JANUARY);
    loseDataFile("ingest_sheets", MARCH);
    List.of(JANUARY, FEBRUARY, MARCH).forEach(site::delete);

    assertThat(site.run("sql", "from s").err()).contains("has lost the data file", "repair");
    CommandResult check = site.run("repair", "--check");
    assertThat(check.status()).isOne();
    assertThat(check.out()).contains("mendable: Table s has lost", "Nothing has changed");
    assertThat(site.run("repair").status()).isZero();

    assertWhole();
  }

  @Test
  void aDroppedTableIsShownByStatusAndLoadedAgain() {
    site.warehouse().catalog().dropTable(site.warehouse().identifier("s"), true);
    CommandResult status = site.run("status");
    assertThat(status.status()).isOne();
    assertThat(status.out()).contains("sheetberg repair");

    assertThat(Repair.mend(site.settings()).isSound()).isTrue();

    assertWhole();
  }

  @Test
  void aRetractionWaitsForATableThatOnlyTheCatalogHasLost() {
    site.warehouse().catalog().dropTable(site.warehouse().identifier("s"), false);

    assertThat(site.run("retract", MARCH).err()).contains("sheetberg repair");

    assertThat(Repair.mend(site.settings()).isSound()).isTrue();
    assertWhole();
  }

  @Test
  void aTableThatHasLostAManifestIsMadeAgain() {
    Table table = site.table("s");
    table.io().deleteFile(table.currentSnapshot().manifestListLocation());

    assertThat(Repair.mend(site.settings()).isSound()).isTrue();

    assertWhole();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLostOrCorruptCatalogIsNoEmptyWarehouse(boolean isCorrupt) throws IOException {
    Path catalog = folder.resolve("lake/catalog.db");
    site.close();
    Files.delete(catalog);
    if (isCorrupt) {
      Files.writeString(catalog, "not a database ".repeat(100));
    } else {
      for (String command : List.of("ingest", "status")) {
        assertThat(site.run(command).err()).contains("the catalog was lost", "sheetberg repair");
      }
      assertThat(site.run("sql", "from s").err()).contains("sheetberg repair");
    }
    assertThat(Repair.check(site.settings()).isSound()).isFalse();

    assertThat(Repair.mend(site.settings()).isSound()).isTrue();

    site = new Site(folder);
    assertWhole();
    site.deliver(JANUARY, items("corrected,1"));
    assertThat(site.rows("s", "item")).containsExactly("b", "c", "corrected");
  }

  @Test
  void aMistypedDatabaseDoesNotGetTheTablesToo() {
    site.configure("database: other");

    assertThat(site.run("repair").err()).contains("tables are in database");
  }

  @Test
  void lostArchivedBytesAreCopiedFromTheLandingArea() {
    loseArchive();
    site.delete(MARCH);

    RepairResult result = Repair.mend(site.settings());

    assertThat(result.findings())
        .filteredOn(finding -> finding.outlook() == Finding.Outlook.LOST)
        .extracting(Finding::problem)
        .containsExactly("The archive has lost the bytes of " + MARCH + ".");
    assertThat(site.run("replay", "--file", JANUARY).status()).isZero();
    assertThat(site.rows("s", "item")).containsExactly("a", "b", "c");
  }

  @Test
  void rowsThatNothingCanRestoreAreReportedUntilTheFileIsSentAgain() {
    loseArchive();
    loseDataFile("s", MARCH);
    site.delete(MARCH);

    assertThat(Repair.mend(site.settings()).isSound()).isFalse();
    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    assertThat(site.statuses()).contains(MARCH + "|failed");

    site.deliver(MARCH, items("c,3"));
    assertWhole();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void filesThatTheLedgerHasForgottenLoadAgainAndCountOnce(boolean isWholeLedger) {
    HealthTable.update(site.warehouse(), WarehouseStatus.read(site.warehouse(), Config.EMPTY));
    if (isWholeLedger) {
      site.warehouse().catalog().dropTable(site.warehouse().identifier(Journal.LEDGER), true);
    } else {
      loseDataFile(Journal.LEDGER, JANUARY);
    }

    assertThat(Repair.mend(site.settings()).isSound()).isTrue();
    site.load(JANUARY, FEBRUARY, MARCH);

    assertWhole();
  }

  @Test
  void aCommitThatStaysOpenIsShownByStatusAndUndone() throws IOException {
    Faults.install(
        (point, table) -> {
          if (point == Faults.Point.BEFORE_COMMIT && table.equals("t")) {
            throw new SetupException("Not today");
          }
        });
    assertThatThrownBy(() -> site.deliver("t.csv", items("x,1"))).hasMessage("Not today");
    Files.setLastModifiedTime(
        folder.resolve("lake/_sheetberg/intents/3.json"), FileTime.fromMillis(0));
    assertThat(site.run("status").out()).contains("A commit has been open since 1970");

    assertThat(Repair.mend(site.settings()).isSound()).isTrue();

    assertWhole();
    Faults.install(Faults.Hook.NONE);
    site.commit();
    assertThat(site.rows("t", "item")).containsExactly("x");
    assertThat(site.rows("ingest_events", "kind")).containsExactly("commit_undone");
  }

  @ParameterizedTest
  @ValueSource(strings = {"k", "k_history", "ingest_records_k"})
  void aKeyedTableAndItsCompanionsComeBack(String damaged) {
    site.configure("tables: {k: {files: 'k_*', key: [item], mode: upsert, history: true}}");
    site.deliver("k_2025-01.csv", items("a,1", "b,2"));
    site.deliver("k_2025-02.csv", items("a,10"));
    List<Runnable> losses =
        List.of(
            () -> loseDataFile(damaged, "k_2025-01.csv"),
            () -> site.warehouse().catalog().dropTable(site.warehouse().identifier(damaged), true));
    for (Runnable loss : losses) {
      loss.run();

      assertThat(Repair.mend(site.settings()).findings()).hasSize(1);

      assertThat(site.rows("k", "item", "amount")).containsExactly("a|10.0", "b|2.0");
      assertThat(site.rows("k_history", "item", "amount"))
          .containsExactly("a|1.0", "a|10.0", "b|2.0");
      assertThat(Repair.check(site.settings()).findings()).isEmpty();
    }
  }

  private void assertWhole() {
    assertThat(site.rows("s", "item")).containsExactly("a", "b", "c");
    assertThat(site.rows("ingest_sheets", "source_file")).containsExactly(JANUARY, FEBRUARY, MARCH);
    assertThat(site.statuses()).hasSize(3).allMatch(status -> status.endsWith("|loaded"));
    assertThat(Repair.check(site.settings()).findings()).isEmpty();
  }

  private void loseDataFile(String table, String source) {
    TableRows.plan(site.table(table), Expressions.equal("source_file", source))
        .forEach(task -> site.warehouse().files().deleteFile(task.file().location()));
  }

  private void loseArchive() {
    Store store = site.warehouse().store();
    store.list("archive/").forEach(file -> store.delete(file.key()));
  }
}
