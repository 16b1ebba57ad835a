package io.sheetberg.describe;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.describe.SnapshotEvidence.Likelihood;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.testing.SiteTest;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class SnapshotEvidenceTest extends SiteTest {
  @Test
  void tellsSnapshotsFromTransactions() {
    feed("loans", "Loan,Rate,Outstanding", "700#,3.#,9#@1");
    feed("book", "Loan,Opened,Next due,Outstanding", "L#,2019-03-1#,2025-0@-2#,9#@1");
    feed("stock", "Sku,State,Units", "S#,seen in run @,4#@");
    feed("items", "Invoice,Raised,Open", "I#,2024-03-1#,9#@1");
    feed("fees", "Item,Day,Fee", "Item #,2025-0@-1#,9#@1");
    feed("visits", "Visitor,Paid", "V@#,9#@1");

    assertThat(likelihood("loans")).as("a number names the item").isEqualTo(Likelihood.POSSIBLY);
    assertThat(likelihood("book")).as("one date moves on").isEqualTo(Likelihood.POSSIBLY);
    assertThat(likelihood("stock")).as("a text changes").isEqualTo(Likelihood.POSSIBLY);
    assertThat(likelihood("items")).isEqualTo(Likelihood.YES);
    assertThat(likelihood("fees")).isEqualTo(Likelihood.NO);
    assertThat(likelihood("visits")).isEqualTo(Likelihood.NO);
  }

  @Test
  void aHistoryMustNotBeSummedThoughItsTableMay() {
    site.configure(
        "tables: {orders: {files: 'orders*', key: [id], mode: upsert, history: true, columns: {id: string, amount: long}}}\n");
    feed("orders", "Id,Amount", "O#,9#@1");

    assertThat(likelihood("orders")).isEqualTo(Likelihood.NO);
    assertThat(likelihood("orders_history")).isEqualTo(Likelihood.YES);
  }

  /** Delivers two months. In a line, {@code #} is the row's number and {@code @} the month's. */
  private void feed(String name, String header, String line) {
    for (int month = 1; month <= 2; month++) {
      StringBuilder text = new StringBuilder(header + "\n");
      for (int row = 3; row <= 8; row++) {
        text.append(line.replace("#", "" + row).replace("@", "" + month)).append('\n');
      }
      site.deliver(name + " 2025-0" + month + ".csv", text.toString());
    }
  }

  private Likelihood likelihood(String table) {
    WarehouseStatus status = WarehouseStatus.read(site.warehouse(), site.settings().config());
    return TableDescription.of(site.settings(), status, table, Duration.ofMinutes(2))
        .snapshots()
        .likelihood();
  }
}
