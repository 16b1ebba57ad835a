package io.sheetberg.lake.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.load.Bundle;
import io.sheetberg.testing.Faults.Point;
import io.sheetberg.testing.SiteTest;
import java.io.IOException;
import org.apache.iceberg.exceptions.CommitStateUnknownException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** One test for each way in which a generation can be cut short or overtaken. */
class JournalTest extends SiteTest {
  private static final String FILE = "s_2025-01.csv";
  private static final String FIRST = items("first,1");

  @BeforeEach
  void loadFirstVersion() {
    site.deliver(FILE, FIRST);
  }

  @Test
  void theSenderPutsTheFirstVersionBackAfterTheSecondReachedOnlyTheTable() {
    dieBeforeTheLedger();
    site.drop(FILE, FIRST);

    assertThat(site.run("ingest").status()).isZero();

    assertThat(site.rows("s", "item")).containsExactly("first");
    assertThat(site.rows("ingest_files", "rows_valid")).containsExactly("1");
  }

  @Test
  void theSenderDeletesTheFileAfterTheSecondVersionReachedOnlyTheTable() {
    dieBeforeTheLedger();
    site.delete(FILE);

    assertThat(site.run("ingest").status()).isZero();

    assertThat(site.rows("s", "item")).containsExactly("second", "third");
    assertThat(site.rows("ingest_files", "rows_valid")).containsExactly("2");
    assertThat(site.rows("ingest_events", "kind")).containsExactly("file_replaced");
  }

  @ParameterizedTest
  @EnumSource(names = {"BEFORE_COMMIT", "AFTER_COMMIT"})
  void aCommitWhoseOutcomeIsUnknownCountsOnce(Point when) {
    once(
        when,
        "s",
        () -> {
          throw new CommitStateUnknownException(new IOException("No answer"));
        });

    site.deliver("s_2025-02.csv", items("second,2"));

    assertThat(site.rows("s", "item")).containsExactly("first", "second");
  }

  @Test
  void aJobThatStallsInACommitUndoesNothingThatAnotherDidMeanwhile() {
    site.drop(FILE, items("second,2"));
    Bundle stalled = site.read(FILE);
    once(
        Point.BEFORE_COMMIT,
        "s",
        () -> {
          site.commit();
          site.deliver(FILE, items("third,3"));
        });

    site.commit(stalled);

    assertThat(site.rows("s", "item")).containsExactly("third");
    assertThat(site.rows("ingest_sheets", "source_file")).hasSize(1);
  }

  @Test
  void twoJobsThatCarryOutOneIntentTogetherAddItsRowsOnce() {
    once(Point.REFRESH, "s", site::commit);

    site.deliver("s_2025-02.csv", items("second,2"));

    assertThat(site.rows("s", "item")).containsExactly("first", "second");
  }

  @Test
  void aJobThatLosesItsGenerationDecidesAgain() {
    site.drop("s_2025-02.csv", items("second,2"));
    site.drop("s_2025-02 (1).csv", items("second,2"));
    Bundle copy = site.read("s_2025-02 (1).csv");
    once(Point.WRITE, "/ingest_files/data/", () -> site.load("s_2025-02.csv"));

    site.commit(copy);

    assertThat(site.rows("s", "item")).containsExactly("first", "second");
    assertThat(site.statuses()).contains("s_2025-02 (1).csv|duplicate");
  }

  @Test
  void aLedgerThatWasDroppedIsRefused() {
    site.warehouse().catalog().dropTable(site.warehouse().identifier(Journal.LEDGER), false);

    assertThatThrownBy(() -> site.load(FILE)).hasMessageContaining("the ledger was dropped");
    assertThat(site.rows("s", "item")).containsExactly("first");
  }

  @Test
  void aNewerFormatIsRefused() {
    site.table(Journal.LEDGER).updateProperties().set(Warehouse.FORMAT_PROPERTY, "2").commit();

    assertThat(site.run("ingest").err()).contains("format version 2", "Upgrade Sheetberg");
  }

  private void dieBeforeTheLedger() {
    once(
        Point.BEFORE_COMMIT,
        Journal.LEDGER,
        () -> {
          throw new OutOfMemoryError("dies");
        });
    assertThatThrownBy(() -> site.deliver(FILE, items("second,2", "third,3"))).hasMessage("dies");
    assertThat(site.rows("s", "item")).containsExactly("second", "third");
    assertThat(site.rows("ingest_files", "rows_valid")).containsExactly("1");
  }
}
