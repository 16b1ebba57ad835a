package io.sheetberg.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.lake.schema.TableDefaults;
import io.sheetberg.testing.Site;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyedTablesTest {
  private static final String UPSERT = "key: [id], mode: upsert, history: true, ";
  private static final String COLUMNS = "columns: {id: string, amount: long}";

  private Site site;

  @BeforeEach
  void open(@TempDir Path root) {
    site = new Site(root);
    configure(UPSERT + COLUMNS);
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void aChangeRewritesOnlyTheDataFilesThatHaveItsKeys() {
    site.deliver("orders_2025-01.csv", "ID,Amount\nK1000,5\n");
    site.table("orders").updateProperties().set(TableDefaults.FILE_ROWS, "50").commit();
    site.deliver(
        "orders_2025-02.csv",
        IntStream.range(0, 500)
            .mapToObj(row -> "K" + (1000 + row * 7 % 500) + ",5\n")
            .collect(Collectors.joining("", "ID,Amount\n", "")));
    site.deliver("orders_2025-03.csv", "ID,Amount\nK1001,6\nK1498,7\n");
    assertThat(site.table("orders").currentSnapshot().summary())
        .containsEntry("deleted-records", "100")
        .containsEntry("total-records", "500");
  }

  @Test
  void theSameBytesInALaterPeriodBringTheOldValuesBack() {
    site.deliver("orders_2025-01.csv", "ID,Amount\nA,1\nB,5\n");
    site.deliver("orders_2025-02.csv", "ID,Amount\nA,2\nB,5\n");
    site.deliver("orders_2025-03.csv", "ID,Amount\nA,1\nB,5\n");
    assertThat(site.rows("orders_history", "id", "amount", "valid_from", "valid_to"))
        .containsExactly(
            "A|1|2025-01|2025-02", "A|1|2025-03|null", "A|2|2025-02|2025-03", "B|5|2025-01|null");
  }

  @Test
  void aFixedNameKeepsTheKeysThatRollOffIt() {
    site.deliver("orders.csv", "ID,Amount\nA,1\nB,2\n");
    site.drop("orders.csv", "ID,Amount\nB,3\nC,4\n");
    site.touch("orders.csv", 1_700_100_000_000L);
    site.load("orders.csv");
    for (int round = 0; round < 2; round++) {
      assertThat(site.rows("orders", "id", "amount")).containsExactly("A|1", "B|3", "C|4");
      assertThat(site.rows("orders_history", "amount", "valid_from", "valid_to"))
          .contains("2|2023-11-14|2023-11-16", "3|2023-11-16|null");
      assertThat(site.run("replay").status()).isZero();
    }
    configure("revisions: replace, " + UPSERT + COLUMNS);
    site.deliver("orders.csv", "ID,Amount\nB,5\nD,6\n");
    assertThat(site.rows("orders", "id", "amount")).containsExactly("B|5", "D|6");
  }

  @Test
  void aRevisionOutranksItsOriginalWhicheverComesFirst() {
    site.deliver("orders 2025-01 v2.csv", "ID,Amount\nA,2\nB,5\n");
    site.deliver("orders 2025-01.csv", "ID,Amount\nA,1\nB,5\n");
    assertThat(site.rows("orders", "id", "amount")).containsExactly("A|2", "B|5");
  }

  @Test
  void aRecordWithoutAKeyIsInvalid() {
    site.deliver("orders_2025-01.csv", "ID,Item,Amount\nA,Pen,1\n,Ink,7\nB,Pad,2\n");
    assertThat(site.rows("orders", "id")).containsExactly("A", "B");
    assertThat(site.rows("orders_invalid", "reason")).singleElement().asString().contains("no key");
  }

  @Test
  void aFileThatIsSavedOverKeepsItsKeysWhenACopyFeedsAnotherTable() {
    configure(UPSERT + COLUMNS);
    site.deliver("orders_latest.csv", "ID,Amount\nA,1\nB,2\n");
    site.deliver("samples.csv", "ID,Amount\nA,1\nB,2\n");

    site.deliver("orders_latest.csv", "ID,Amount\nB,3\nC,4\n");

    assertThat(site.rows("orders", "id", "amount")).containsExactly("A|1", "B|3", "C|4");
  }

  @Test
  void aTableGainsAKeyAndLosesItAgainWithoutLosingARecord() {
    configure("revisions: append, " + COLUMNS);
    site.deliver("orders_2025-01.csv", "ID,Amount\nA,1\nB,2\n");
    site.deliver("orders_2025-02.csv", "ID,Amount\nB,3\nC,4\n");
    configure(UPSERT + COLUMNS);
    site.deliver("orders_2025-03.csv", "ID,Amount\nC,5\nD,7\n");
    assertThat(site.rows("orders", "id", "amount")).containsExactly("A|1", "B|3", "C|5", "D|7");
    site.run("retract", "orders_2025-02.csv");
    assertThat(site.rows("orders", "id", "amount")).containsExactly("A|1", "B|2", "C|5", "D|7");
    configure("revisions: append, " + COLUMNS);
    site.deliver("orders_2025-04.csv", "ID,Amount\nA,8\nE,9\n");
    assertThat(site.rows("orders", "amount")).containsExactly("1", "2", "5", "7", "8", "9");
    assertThat(site.rows("orders_history", "id")).isEmpty();
    assertThat(site.rows("ingest_records_orders", "id")).isEmpty();
  }

  @Test
  void keysOfEveryTypeAndColumnsThatComeOrWiden() {
    String contract =
        "key: [day, at, rate, line, ok, size], mode: upsert, history: true, partition_by: [day],"
            + " columns: {day: date, at: timestamp, rate: 'decimal(9,2)', line: long, ok: boolean,"
            + " size: double, amount: 'decimal(%s,2)'}";
    String header = "Day,At,Rate,Line,OK,Size,Amount";
    String first = "\n2025-01-05,2025-01-05 10:30,1.50,7,true,0.1,";
    String second = "\n2025-01-06,2025-01-06 11:30,2.50,8,false,,";
    configure(contract.formatted(10));
    site.deliver("orders_2025-01.csv", header + first + "10" + second + "20");
    configure(contract.formatted(30));
    site.deliver("orders_2025-03.csv", header + ",Valid from" + first + "11,soon");
    site.deliver("orders_2025-02.csv", header + first + "10" + second + "21");
    assertThat(site.rows("orders", "line", "amount", "valid_from"))
        .containsExactly("7|11.00|soon", "8|21.00|null");
    assertThat(site.rows("orders_history", "amount", "stated_valid_from", "valid_from", "valid_to"))
        .containsExactly(
            "10.00|null|2025-01|2025-03",
            "11.00|soon|2025-03|null",
            "20.00|null|2025-01|2025-02",
            "21.00|null|2025-02|null");
  }

  @Test
  void aChangedTypeRebuildsAllThreeTables() {
    site.deliver("orders_2025-01.csv", "ID,Amount\nA,1\nB,2\n");
    site.deliver("orders_2025-02.csv", "ID,Amount\nB,3\nC,4\n");
    configure(UPSERT + "columns: {id: string, amount: double}");
    assertThat(site.run("replay").status()).isZero();
    site.run("retract", "orders_2025-02.csv");
    assertThat(site.rows("orders", "id", "amount")).containsExactly("A|1.0", "B|2.0");
    assertThat(site.rows("orders_history", "amount", "valid_to"))
        .containsExactly("1.0|null", "2.0|null");
  }

  @Test
  void aReplayKeepsAColumnThatOnlyOlderRecordsFill() {
    site.deliver("orders_2025-01.csv", "ID,Amount,Note\nA,1,rush\nB,2,late\n");
    site.deliver("orders_2025-02.csv", "ID,Amount\nA,3\nB,4\n");
    site.deliver("orders_2025-03.csv", "ID,Amount,Stray\nC,5,x\nD,6,y\n");
    site.run("retract", "orders_2025-03.csv");
    assertThat(site.run("replay").out()).contains("stray").doesNotContain("note");
    assertThat(site.table("orders_history").schema().findField("stray")).isNull();
    site.run("retract", "orders_2025-02.csv");
    assertThat(site.rows("orders", "id", "note")).containsExactly("A|rush", "B|late");
  }

  @Test
  void aReplayRestoresDroppedRecords() {
    site.deliver("orders_2025-01.csv", "ID,Amount\nA,1\nB,2\n");
    site.deliver("orders_2025-02.csv", "ID,Amount\nB,3\nC,4\n");
    site.warehouse().catalog().dropTable(site.warehouse().identifier("ingest_records_orders"));
    assertThat(site.run("retract", "orders_2025-02.csv").err()).contains("ingest_records_orders");
    assertThat(site.run("replay", "--table", "orders").status()).isZero();
    site.run("retract", "orders_2025-02.csv");
    assertThat(site.rows("orders", "id", "amount")).containsExactly("A|1", "B|2");
  }

  @Test
  void aHistoryThatIsAskedForLaterReachesBackAfterAReplay() {
    configure("key: [id], mode: overwrite, " + COLUMNS);
    site.deliver("orders_2025-01.csv", "ID,Amount\nA,1\nB,2\n");
    site.deliver("orders_2025-02.csv", "ID,Amount\nB,3\nC,4\n");
    configure("key: [id], mode: overwrite, history: true, " + COLUMNS);
    assertThat(site.run("replay").status()).isZero();
    assertThat(site.rows("orders", "id", "amount")).containsExactly("B|3", "C|4");
    assertThat(site.rows("orders_history", "id", "amount", "valid_to"))
        .containsExactly("A|1|2025-02", "B|2|2025-02", "B|3|null", "C|4|null");
  }

  @Test
  void underOverwriteAFileWithoutRecordsEndsEveryKey() {
    configure("key: [id], mode: overwrite, history: true, " + COLUMNS);
    site.deliver("orders_2025-01.csv", "ID,Amount\nA,1\nB,2\n");
    site.deliver("orders_2025-02.csv", "ID,Amount\n");
    assertThat(site.rows("orders", "id")).isEmpty();
    assertThat(site.rows("orders_history", "valid_to")).containsExactly("2025-02", "2025-02");
  }

  @Test
  void aHistoryAndAFeedNeverShareATable() {
    site.deliver("orders_2025-01.csv", "ID,Amount\nA,1\nB,2\n");
    site.deliver("Orders history.csv", "Name,Count\nOld,1\nOlder,2\n");
    assertThat(site.rows("ingest_files", "status", "reason").get(0))
        .startsWith("held|")
        .contains("orders_history");
  }

  private void configure(String settings) {
    site.configure("tables: {orders: {files: ['orders{_,.}*', 'orders 2*'], " + settings + "}}");
  }
}
