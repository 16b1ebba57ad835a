package io.sheetberg.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.load.Bundle;
import io.sheetberg.load.FileTask;
import io.sheetberg.testing.SiteTest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** New bytes under a path that the ledger knows. */
class ChangingFilesTest extends SiteTest {
  private static final String JANUARY = "sales_2025-01.csv";
  private static final String FEBRUARY = "sales_2025-02.csv";

  @Test
  void aCorrectionReplacesItsRowsInADataFileThatItShares() {
    site.drop(JANUARY, items("a,1", "b,2", "c,TBC"));
    site.drop(FEBRUARY, items("d,4"));
    site.load(JANUARY, FEBRUARY);
    assertThat(site.table("sales").newScan().planFiles()).hasSize(1);
    assertThat(site.rows("sales_invalid", "source_row")).containsExactly("4");

    site.deliver(JANUARY, items("a,10", "c,30"));

    assertThat(site.rows("sales", "item", "amount")).containsExactly("a|10.0", "c|30.0", "d|4.0");
    assertThat(site.table("sales").snapshots()).hasSize(2);
    assertThat(site.rows("sales_invalid", "source_row")).isEmpty();
    assertThat(site.rows("ingest_sheets", "source_file", "rows_valid"))
        .containsExactly(JANUARY + "|2", FEBRUARY + "|1");
    assertThat(site.rows("ingest_events", "kind")).containsExactly("file_replaced");
  }

  @Test
  void theSameBytesChangeNoTable() {
    site.deliver(JANUARY, items("a,1"));
    site.deliver(JANUARY, items("a,1"));

    assertThat(site.table("sales").snapshots()).hasSize(1);
    assertThat(site.rows("ingest_events", "kind")).isEmpty();
  }

  @Test
  void aBrokenVersionLeavesTheOneBeforeIt() {
    site.deliver(JANUARY, items("a,1"));
    String first = site.rows("ingest_files", "sha256").get(0);

    site.deliver(JANUARY, "%PDF-1.7\n");

    assertThat(site.rows("sales", "item")).containsExactly("a");
    assertThat(site.rows("ingest_files", "status", "live_sha256"))
        .containsExactly("failed|" + first);
  }

  @Test
  void aCorrectionThatNoLongerFeedsATableLeavesIt() {
    site.configure(
        "tables: {a: {files: '*', columns: {x: {type: long, required: true}}}, b: {files: '*', columns: {y: {type: long, required: true}}}}");
    site.deliver("f_2025.csv", "Name,X\nn,1\n");
    site.deliver("f_2025.csv", "Name,Y\nn,2\n");

    assertThat(site.rows("a", "x")).isEmpty();
    assertThat(site.rows("b", "y")).containsExactly("2");
  }

  @Test
  void aFileThatChangesAfterItWasListedIsNotRead() {
    site.drop(JANUARY, items("a,1"));
    List<FileTask> listed = site.tasks(JANUARY);
    site.drop(JANUARY, items("b,2"));

    assertThat(site.read(listed).readings()).isEmpty();
  }

  @Test
  void anOlderVersionThatIsReadMoreSlowlyDoesNotUndoANewerOne() {
    site.drop(JANUARY, items("old,1"));
    Bundle slow = site.read(JANUARY);
    site.deliver(JANUARY, items("new,2"));

    site.commit(slow);

    assertThat(site.rows("sales", "item")).containsExactly("new");
  }

  @Test
  void nextMonthUnderAFixedNameIsHeldUntilRevisionsSaysWhatItIs() {
    site.deliver("costs.csv", "Day,Due,Amount\n2025-01-05,2025-03-05,1\n2025-01-20,2025-02-01,2\n");
    site.deliver("costs.csv", "Day,Due,Amount\n2025-02-05,2025-02-15,30\n");
    assertThat(site.rows("ingest_files", "status", "reason").get(0))
        .startsWith("held|")
        .contains("revisions: append");
    assertThat(site.rows("costs", "amount")).containsExactly("1.0", "2.0");

    site.configure("tables: {costs: {files: costs.csv, revisions: append}}");
    site.load("costs.csv");
    site.deliver("costs.csv", "Day,Due,Amount\n2025-03-05,2025-04-15,400\n");
    site.deliver("costs.csv", "Day,Due,Amount\n2025-02-05,2025-02-15,30\n");

    assertThat(site.rows("costs", "amount")).containsExactly("1.0", "2.0", "30.0", "400.0");
    assertThat(site.run("replay").status()).isZero();
    assertThat(site.rows("costs", "amount")).containsExactly("1.0", "2.0", "30.0", "400.0");
    assertThat(site.rows("ingest_files", "rows_valid")).containsExactly("4");
  }

  @Test
  void aCorrectionUnderAFixedNameReplaces() {
    site.deliver("costs.csv", "Day,Amount\n2025-01-05,1\n2025-01-20,2\n");
    site.deliver("costs.csv", "Day,Amount\n2025-01-05,1\n2025-01-21,3\n");

    assertThat(site.rows("costs", "amount")).containsExactly("1.0", "3.0");
  }

  @Test
  void aRetractedFileStaysOutUntilItsContentChanges() {
    site.deliver(JANUARY, "Sales report\n\n" + items("a,1", "b,TBC", "c,5"));

    assertThat(site.run("retract", site.landing().resolve(JANUARY).toString()).out())
        .contains("2 valid rows and 1 invalid row");
    site.deliver(JANUARY, "Sales report\n\n" + items("a,1", "b,TBC", "c,5"));

    assertThat(site.statuses()).containsExactly(JANUARY + "|retracted");
    for (String table : List.of("sales", "sales_invalid", "ingest_sheets", "ingest_skipped")) {
      assertThat(site.rows(table, "source_file")).as(table).isEmpty();
    }
    site.deliver(JANUARY, items("a,2"));
    assertThat(site.rows("sales", "amount")).containsExactly("2.0");
  }

  @Test
  void aRetryRepeatsNoEvent() {
    site.deliver(JANUARY, "%PDF-1.7\n");
    site.configure("locale: en-AU\n");
    site.load(JANUARY);

    assertThat(site.rows("ingest_events", "kind")).containsExactly("file_failed");
  }
}
