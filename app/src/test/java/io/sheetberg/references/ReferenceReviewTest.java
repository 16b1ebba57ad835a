package io.sheetberg.references;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.load.Bundle;
import io.sheetberg.testing.Site;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReferenceReviewTest {
  private static final String BILLS =
      IntStream.range(0, 12)
          .mapToObj(row -> "B" + row + "," + (1 + row % 3) + "," + (100 + row * 7) + "\n")
          .collect(Collectors.joining("", "Bill,Vendor,Amount\n", ""));

  private Site site;

  @BeforeEach
  void open(@TempDir Path root) {
    site = new Site(root);
    site.configure(
        """
        tables:
          bills: {files: "bills*", columns: {vendor: {type: string, references: vendors.id}}}
          payments: {files: "paid*", columns: {bill: {references: bills.bill}}}
        """);
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void recordsFollowTheMasterTableAlongAChain() {
    site.deliver("paid 2025-04.csv", "Bill,Paid\nB0,5\nB2,7\n,9\n");
    site.deliver("bills 2025-03.csv", BILLS);
    assertThat(site.statuses()).contains("bills 2025-03.csv|loaded");
    assertCounts(0, 1);
    site.deliver("vendors.csv", "ID,Name\n1,Acacia\n2,Birch\n");
    assertCounts(8, 2);
    site.deliver("vendors.csv", "ID,Name\n1,Acacia\n2,Birch\n3,Larch\n");
    assertCounts(12, 3);
    site.run("retract", "vendors.csv");
    assertCounts(0, 1);
  }

  @Test
  void aFileThatWasReadBeforeItsMasterWasCommittedIsReadAgain() {
    site.drop("bills 2025-03.csv", BILLS);
    Bundle early = site.read("bills 2025-03.csv");
    site.deliver("vendors.csv", "ID,Name\n1,Acacia\n2,Birch\n");
    site.commit(early);
    assertCounts(8, 0);
  }

  @Test
  void aFileThatCameTwiceBeforeItsMasterCountsOnce() {
    site.deliver("bills 2025-03.csv", BILLS);
    site.deliver("bills 2025-03 resent.csv", BILLS + "\n");
    site.deliver("vendors.csv", "ID,Name\n1,Acacia\n2,Birch\n3,Larch\n");
    assertThat(site.rows("bills", "bill")).hasSize(12);
    assertThat(site.rows("bills_invalid", "source_row")).isEmpty();
  }

  private void assertCounts(int bills, int payments) {
    assertThat(site.rows("bills", "bill")).hasSize(bills);
    assertThat(site.rows("bills_invalid", "source_row")).hasSize(12 - bills);
    assertThat(site.rows("ingest_files", "source_file", "rows_valid", "rows_invalid"))
        .contains("bills 2025-03.csv|" + bills + "|" + (12 - bills));
    assertThat(site.rows("payments", "paid")).hasSize(payments);
  }
}
