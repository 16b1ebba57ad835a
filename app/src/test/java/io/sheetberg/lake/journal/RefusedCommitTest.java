package io.sheetberg.lake.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.container.Parcels;
import io.sheetberg.lake.upkeep.TableUpkeep;
import io.sheetberg.load.Bundle;
import io.sheetberg.testing.Faults;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.exceptions.ValidationException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One test for each way in which a commit can fail for good. None leaves the warehouse stuck. */
class RefusedCommitTest extends SiteTest {
  private static final String JANUARY = "s_2025-01.csv";
  private static final String FEBRUARY = "s_2025-02.csv";

  @BeforeEach
  void loadJanuary() {
    site.deliver(JANUARY, items("a,1"));
  }

  @Test
  void theFileThatATableRefusesIsHeldAndTheOthersLoad() {
    refuse("wide");
    site.drop("wide.csv", items("w,9"));
    site.drop(FEBRUARY, "Item,Amount,Note\nb,2,new\n");

    site.load(FEBRUARY, "wide.csv");

    assertThat(site.statuses())
        .containsExactly(JANUARY + "|loaded", FEBRUARY + "|loaded", "wide.csv|held");
    assertThat(site.rows("s", "item", "note")).containsExactly("a|null", "b|new");
    assertThat(site.rows("ingest_sheets", "source_file")).containsExactly(JANUARY, FEBRUARY);
    assertThat(site.rows("ingest_files", "reason")).anyMatch(why -> why.contains("too large"));
    assertThat(site.rows("ingest_events", "kind"))
        .containsExactly("column_added", "commit_undone", "file_held");
    assertThat(Journal.openSince(site.warehouse())).isEmpty();
  }

  @Test
  void aHeldCorrectionLeavesTheRowsAndColumnsThatTheTableHad() {
    refuse("ingest_sheets");

    site.deliver(JANUARY, "Item,Amount,Note\ncorrected,2,new\n");

    assertThat(site.statuses()).containsExactly(JANUARY + "|held");
    assertThat(site.rows("s", "item")).containsExactly("a");
    assertThat(site.table("s").schema().findField("note")).isNull();

    Faults.install(Faults.Hook.NONE);
    assertThat(site.run("replay", "--file", JANUARY).status()).isZero();
    assertThat(site.rows("s", "item", "note")).containsExactly("corrected|new");
  }

  @Test
  void aFiledAwayFileKeepsItsTableThoughItsCorrectionIsHeldOrFails() {
    site.deliver("t/2025-01.csv", items("a,1"));
    site.delete("t/2025-01.csv");
    String moved = "t/archive/2025-01.csv";
    site.deliver(moved, items("a,1"));
    refuse("ingest_sheets");
    site.deliver(moved, items("held,2"));
    Faults.install(Faults.Hook.NONE);
    site.deliver(moved, "%PDF-1.7\n");

    site.deliver(moved, items("corrected,3"));

    assertThat(site.rows("t", "item")).containsExactly("corrected");
  }

  @Test
  void aMemberThatATableRefusesIsHeldAndLoadsLater() throws IOException {
    dropZip();
    refuse("wide");

    site.load("pack.zip");

    assertThat(site.statuses()).contains("pack.zip/wide.csv|held");
    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    Faults.install(Faults.Hook.NONE);
    site.load("pack.zip");
    assertThat(site.rows("wide", "item")).containsExactly("w");
  }

  @Test
  void theMembersOfAZipWhoseStagedFilesAreDeletedCountOnce() throws IOException {
    dropZip();
    site.drop("other.csv", items("x,1"));
    Bundle bundle = site.read("other.csv", "pack.zip");
    site.warehouse().discard(bundle.files());

    site.commit(bundle);

    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    assertThat(site.rows("wide", "item")).containsExactly("w");
  }

  @Test
  void aZipOfAnUndoneCommitIsReadAgainFromTheArchive() throws IOException {
    dropZip();
    dieAt("wide", () -> site.load("pack.zip"));
    refuse("wide", 2);

    site.commit();

    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    assertThat(site.rows("wide", "item")).containsExactly("w");
  }

  @Test
  void aRebuildThatIsRefusedLeavesTheOldTypes() {
    site.configure("tables: {s: {files: '*', columns: {amount: {type: string}}}}");
    refuse("ingest_sheets");

    assertThat(site.run("replay").err()).contains("too large", "has changed nothing");

    assertThat(site.rows("s", "item", "amount")).containsExactly("a|1.0");
  }

  @Test
  void anotherJobUndoesTheIntentOfOneThatDiedAndLoadsItsOtherFilesFromTheArchive() {
    site.drop("wide.csv", items("w,9"));
    site.drop(FEBRUARY, items("b,2"));
    dieAt("wide", () -> site.load(FEBRUARY, "wide.csv"));
    site.delete(FEBRUARY);
    refuse("wide");

    site.commit();

    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    assertThat(site.statuses()).contains(FEBRUARY + "|loaded", "wide.csv|held");
  }

  @Test
  void aStagedFileThatIsDeletedBeforeRecoveryIsReadAgainFromTheArchive() {
    site.drop(FEBRUARY, items("b,2"));
    Bundle bundle = site.read(FEBRUARY);
    dieAt("s", () -> site.commit(bundle));
    site.warehouse().discard(bundle.files().stream().filter(f -> f.table().equals("s")).toList());
    site.delete(FEBRUARY);

    assertThat(site.run("ingest").status()).isZero();

    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    assertThat(site.rows("ingest_sheets", "source_file")).containsExactly(JANUARY, FEBRUARY);
  }

  @Test
  void aStagedFileThatIsDeletedBeforeItsIntentIsReadAgainWithNothingToUndo() {
    site.drop(FEBRUARY, items("b,2"));
    Bundle bundle = site.read(FEBRUARY);
    site.warehouse().discard(bundle.files());

    site.commit(bundle);

    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    assertThat(Generations.undone(site.table(Journal.LEDGER))).isZero();
  }

  @Test
  void aSlowJobCannotMakeAChangeThatAnotherHasUndone() {
    site.drop(FEBRUARY, items("b,2"));
    Bundle bundle = site.read(FEBRUARY);
    once(
        Faults.Point.BEFORE_COMMIT,
        "s",
        () -> {
          refuse(Journal.LEDGER, 2);
          site.commit();
        });

    site.commit(bundle);

    assertThat(Generations.undone(site.table(Journal.LEDGER))).isPositive();
    assertThat(site.rows("s", "item")).containsExactly("a", "b");
    assertThat(site.rows("ingest_sheets", "source_file")).containsExactly(JANUARY, FEBRUARY);
  }

  @Test
  void aLostDataFileStopsOnlyTheChangesThatNeedIt() {
    site.drop("s_2025-03.csv", items("c,3"));
    site.drop("s_2025-04.csv", items("d,4"));
    Bundle shared = site.read("s_2025-03.csv", "s_2025-04.csv");
    site.commit(shared);
    site.warehouse().discard(shared.files().stream().filter(f -> f.table().equals("s")).toList());

    assertThat(site.run("replay").err()).contains("has lost the data file", "sheetberg repair");
    site.drop("s_2025-03.csv", items("corrected,3"));
    site.drop("other.csv", items("x,1"));
    site.load("other.csv", "s_2025-03.csv");

    assertThat(site.statuses()).contains("other.csv|loaded", "s_2025-03.csv|held");
  }

  @Test
  void aDroppedTableIsNotStartedAfresh() {
    site.warehouse().catalog().dropTable(site.warehouse().identifier("s"), true);

    site.deliver(FEBRUARY, items("b,2"));

    assertThat(site.warehouse().table("s")).isEmpty();
    assertThat(site.rows("ingest_files", "reason")).anyMatch(why -> why.contains("repair"));
  }

  @Test
  void aPartitionColumnCanChangeItsType() {
    String contract =
        "tables: {p: {files: 'p_*', partition_by: [amount], columns: {amount: {type: %s}}}}";
    site.configure(contract.formatted("long"));
    site.deliver("p_2025-01.csv", items("a,1", "b,2"));
    site.configure(contract.formatted("string"));

    assertThat(site.run("replay", "--table", "p").err()).isEmpty();
    site.deliver("p_2025-02.csv", items("c,three"));
    site.deliver("p_2025-01.csv", items("a,one", "b,2"));

    assertThat(site.rows("p", "item", "amount")).containsExactly("a|one", "b|2", "c|three");
    assertThat(site.table("p").spec().fields()).hasSize(1);
    long later = Instant.now().plus(Duration.ofDays(6)).toEpochMilli();
    assertThat(new TableUpkeep("p", true, later).run(site.warehouse())).isEmpty();
    assertThat(site.rows("p", "item")).hasSize(3);
  }

  private void dropZip() throws IOException {
    Files.write(
        site.landing().resolve("pack.zip"),
        Parcels.zip(FEBRUARY, items("b,2"), "wide.csv", items("w,9"), "bad.pdf", "%PDF-1.7\n"));
  }

  private static void refuse(String table) {
    refuse(table, Integer.MAX_VALUE);
  }

  private static void refuse(String table, int times) {
    AtomicInteger left = new AtomicInteger(times);
    Faults.install(
        (point, subject) -> {
          if (point == Faults.Point.BEFORE_COMMIT
              && subject.equals(table)
              && left.getAndDecrement() > 0) {
            throw new ValidationException("The table is too large");
          }
        });
  }

  private static void dieAt(String table, Runnable commit) {
    once(
        Faults.Point.BEFORE_COMMIT,
        table,
        () -> {
          throw new OutOfMemoryError("dies");
        });
    assertThatThrownBy(commit::run).hasMessage("dies");
  }
}
