package io.sheetberg.coordinator;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.SiteTest;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

/** What a file's feed means for it. A test loads several feeds at once, each in its own folder. */
class FeedVerdictsTest extends SiteTest {
  private static final String HEADER = "Order,Date,Amount,Status";
  private final List<String> dropped = new ArrayList<>();

  @Test
  void recordsThatFilesShareCountOnce() {
    drop("noon/2025-01-09.csv", orders(0, 26));
    drop("noon/2025-01-20.csv", orders(13, 60));
    drop("wider/2025-01.csv", orders(0, 90));
    drop("wider/2025-02.csv", lines(HEADER + ",Note", 0, 170, n -> order(n) + ",seen"));
    drop("export.csv", orders(0, 30));
    drop("export (1).csv", orders(21, 60));
    drop("bad/2025-01.csv", orders(0, 30) + "Ox,2025-01-02,TBC,new\n" + order(30) + "\n");
    drop(
        "bad/2025-02.csv",
        orders(0, 30) + "Ox,2025-01-02,TBC,new\n" + orders(30, 99).substring(HEADER.length() + 1));
    load();

    assertThat(site.statuses()).allMatch(status -> status.endsWith("|loaded"));
    assertThat(site.rows("noon", "order")).hasSize(60).doesNotHaveDuplicates();
    assertThat(site.rows("wider", "order")).hasSize(170).doesNotHaveDuplicates();
    assertThat(site.rows("export", "order")).hasSize(60).doesNotHaveDuplicates();
    assertThat(site.rows("bad", "order")).hasSize(99).doesNotHaveDuplicates();
    assertThat(site.rows("bad_invalid", "source_file")).containsExactly("bad/2025-01.csv");
    assertThat(site.rows("ingest_skipped", "source_file", "kind"))
        .filteredOn("wider/2025-02.csv|repeated"::equals)
        .hasSize(90);
    assertThat(site.run("status").out()).contains("90 of the records are in wider/2025-01.csv");
  }

  @Test
  void downloadsThatAreReadAgainShareDataFiles() {
    for (int day = 10; day < 26; day++) {
      drop("daily/2025-01-" + day + ".csv", orders(3 * (day - 10), 3 * (day - 7)));
    }
    load();

    assertThat(site.rows("daily", "order")).hasSize(54).doesNotHaveDuplicates();
    String files = site.table("daily").currentSnapshot().summary().get("total-data-files");
    assertThat(Integer.parseInt(files))
        .isLessThanOrEqualTo(1 + Runtime.getRuntime().availableProcessors());
  }

  @Test
  void recordsAreToldByTheirMonthsAndWithoutTheirRowNumbers() {
    List<String> months = List.of("January", "February", "March");
    for (int month = 1; month <= 3; month++) {
      String name = "/2025-0" + month + ".csv";
      drop(
          "named" + name, lines("Month,Item,Sold", 0, 4 * month, n -> months.get(n / 4) + sale(n)));
      drop("coded" + name, lines("Period,Item,Sold", 0, 4 * month, n -> 202501 + n / 4 + sale(n)));
    }
    drop("numbered/2025-01-09.csv", lines("No," + HEADER, 0, 27, n -> n + 1 + "," + order(n)));
    drop("numbered/2025-01-20.csv", lines("No," + HEADER, 12, 60, n -> n - 11 + "," + order(n)));
    // These repeat each other and are whole: another year's months, and forecasts that are revised.
    drop("rents/2024.csv", lines("Month,Item,Rent", 0, 12, n -> months.get(n / 4) + sale(n)));
    drop("rents/2025.csv", lines("Month,Item,Rent", 0, 8, n -> months.get(n / 4) + sale(n)));
    drop("plan/2025-01.csv", lines("Month,Item,Plan", 1, 10, n -> "2025-0" + n + sale(n)));
    drop("plan/2025-02.csv", lines("Month,Item,Plan", 1, 10, n -> "2025-0" + n + sale(n + n / 9)));
    load();

    assertThat(site.statuses()).allMatch(status -> status.endsWith("|loaded"));
    assertThat(site.rows("named", "item")).hasSize(12).doesNotHaveDuplicates();
    assertThat(site.rows("coded", "item")).hasSize(12).doesNotHaveDuplicates();
    assertThat(site.rows("numbered", "order")).hasSize(60).doesNotHaveDuplicates();
    assertThat(site.rows("rents", "item")).hasSize(20);
    assertThat(site.rows("plan", "item")).hasSize(18);
  }

  @Test
  void whatIsAmbiguousIsHeld() {
    IntFunction<String> asset =
        n ->
            "A"
                + n
                + ","
                + LocalDate.of(2012, 1, 1).plusDays(90L * n)
                + ","
                + (500 + n * n)
                + ",new";
    drop("window/2025-01-09.csv", orders(0, 27));
    drop("window/2025-01-12.csv", orders(9, 36).replace("new", "sent"));
    drop("again/2025-01.csv", orders(0, 2));
    drop("again/2025-02.csv", orders(0, 2) + "\n");
    drop("assets/2025-01.csv", lines(HEADER, 0, 40, asset));
    drop("assets/2025-02.csv", lines(HEADER, 0, 42, asset));
    drop("ledger/2025-01.csv", orders(0, 90));
    drop("ledger/2025-02.csv", orders(0, 170).replace(order(40) + "\n", ""));
    drop("currency/2025-01.csv", items("a,£5", "b,£7"));
    drop("currency/2025-02.csv", items("a,€6", "b,€9"));
    drop("scale/2025-01.csv", "Item,Amount (£)\na,5200\nb,7100\n");
    drop("scale/2025-02.csv", "Item,Amount (£'000)\na,6\nb,9\n");
    drop("sign/2025-01.csv", "Item,£\na,5\nb,7\n");
    drop("sign/2025-02.csv", "Item,€\na,6\nb,9\n");
    drop("two/2025-01.csv", "Item,£,€\na,5,6\nb,7,8\n");
    drop("two/2025-02.csv", "Item,€,£\na,4,3\nb,2,1\n");
    drop("rate/2025-01.csv", items("a,73.5", "b,12"));
    drop("rate/2025-02.csv", items("a,75.9%", "b,14%"));
    drop("fraction/2025-01.csv", items("a,0.735", "b,0.12"));
    drop("fraction/2025-02.csv", items("a,75.9%", "b,14%"));
    drop("short/2025-01.csv", items("a,1", "b,2", "c,7", "d,4"));
    drop("short/January 2025.csv", items("a,1", "b,2", "c,7", "d,5"));
    drop("upper/2025-01.csv", orders(0, 30));
    drop("upper/January 2025.csv", orders(0, 30).replace("new", "NEW"));
    drop("kept/2025-01.csv", "Item,Currency,Amount\na,GBP,£5\nb,GBP,£7\n");
    drop("kept/2025-02.csv", "Item,Currency,Amount\na,EUR,€6\nb,EUR,€9\n");
    load();

    assertThat(site.rows("ingest_files", "status", "source_file", "reason"))
        .filteredOn(row -> !row.startsWith("loaded"))
        .satisfiesExactly(
            row -> assertThat(row).contains("again/2025-02.csv", "just repeat"),
            row -> assertThat(row).contains("assets/2025-02.csv", "over years"),
            row -> assertThat(row).contains("currency/2025-02.csv", "in €, but in £"),
            row -> assertThat(row).contains("ledger/2025-02.csv", "some have changed"),
            row -> assertThat(row).contains("rate/2025-02.csv", "75.9%", "73.5"),
            row -> assertThat(row).contains("scale/2025-02.csv", "thousands of £", "ones of £"),
            row -> assertThat(row).contains("short/January 2025.csv", "mostly repeat"),
            row -> assertThat(row).contains("sign/2025-02.csv", "in €, but in £"),
            row -> assertThat(row).contains("upper/January 2025.csv", "mostly repeat"),
            row -> assertThat(row).contains("window/2025-01-12.csv", "`key`", "`mode: upsert`"));

    // That assets leave proves a snapshot, and the file that another unit kept out returns.
    drop("assets/2025-03.csv", lines(HEADER, 0, 43, asset).replace(asset.apply(7) + "\n", ""));
    drop("currency/2025-01.csv", items("a,€5", "b,€7"));
    load();
    assertThat(site.rows("assets", "order")).hasSize(40 + 42 + 42);
    assertThat(site.rows("currency", "item")).hasSize(4);
  }

  @Test
  void recordsWithAmbiguousDatesDoNotCountTwice() {
    drop("proved/2025-01-09.csv", payments("dd/MM/yyyy", 0, 9));
    drop("proved/2025-01-25.csv", payments("dd/MM/yyyy", 0, 25));
    drop("both/2025-01-06.csv", payments("MM/dd/yy HH:mm", 0, 6));
    drop("both/2025-01-11.csv", payments("MM/dd/yy HH:mm", 0, 9));
    drop("short/2025-01-14.csv", payments("dd/MM/yyyy", 0, 14));
    drop("short/2025-01-15.csv", payments("dd/MM/yyyy", 8, 12));
    drop("apart/2025-01-09.csv", payments("dd/MM/yyyy", 0, 9));
    drop("apart/2025-01-25.csv", payments("dd/MM/yyyy", 9, 25));
    drop("rent/2025-02.csv", "Date,Flat,Rent\n01/02/2025,a,700\n01/02/2025,b,650\n");
    drop("rent/2025-03.csv", "Date,Flat,Rent\n01/03/2025,a,700\n01/03/2025,b,650\n");
    load();

    assertThat(site.rows("ingest_files", "status", "source_file", "reason"))
        .filteredOn(row -> !row.startsWith("loaded"))
        .allMatch(row -> row.startsWith("held") && row.contains("`locale`"))
        .satisfiesExactly(
            row -> assertThat(row).contains("|both/2025-01-11.csv", "this file are ambiguous"),
            row -> assertThat(row).contains("|proved/2025-01-25.csv", "that file are ambiguous"),
            row -> assertThat(row).contains("|short/2025-01-15.csv", "this file are ambiguous"));

    site.configure("locale: en-GB");
    site.run("replay");
    assertThat(site.rows("proved", "date")).hasSize(25).doesNotHaveDuplicates();
    assertThat(site.rows("short", "date")).hasSize(14).doesNotHaveDuplicates();
  }

  @Test
  void rowsFollowTheirFile() {
    site.configure("tables: {orders: {files: 'orders/*'}}");
    drop("orders/today.csv", orders(0, 9));
    drop("orders/Jan 2025.csv", items("a,1"));
    drop("costs/2025-01.csv", items("b,2"));
    load();
    drop("orders/today.csv", orders(30, 36));
    load();
    assertThat(site.statuses()).contains("orders/today.csv|held");

    drop("orders/first week.csv", orders(0, 9));
    site.delete("orders/Jan 2025.csv");
    drop("orders/old/Jan 2025.csv", items("a,1"));
    drop("costs/archive/2025-01.csv", items("b,2"));
    drop("costs/2025-01 - Copy.csv", items("b,2"));
    load();
    drop("costs/2025-01.csv", items("b,3"));
    drop("orders/old/Jan 2025.csv", items("a,4"));
    load();

    assertThat(site.statuses())
        .containsExactly(
            "costs/2025-01 - Copy.csv|duplicate",
            "costs/2025-01.csv|loaded",
            "costs/archive/2025-01.csv|duplicate",
            "orders/Jan 2025.csv|moved",
            "orders/first week.csv|loaded",
            "orders/old/Jan 2025.csv|loaded",
            "orders/today.csv|loaded");
    assertThat(site.rows("orders", "source_file", "amount"))
        .hasSize(9 + 6 + 1)
        .contains("orders/old/Jan 2025.csv|4.0");
    assertThat(site.rows("costs", "amount")).containsExactly("3.0");
  }

  @Test
  void aGuessedTypeGivesWayOnlyWhileNoOtherFileRestsOnIt() {
    drop("stock.csv", items("1000,5", "1001,6"));
    drop("shared/2025-01.csv", items("1000,5"));
    drop("shared/2025-02.csv", items("1001,6"));
    load();
    drop("stock.csv", items("1000,5", "1001,6", "AB7,7", "AB8,8", "AB9,9"));
    drop("shared/2025-02.csv", items("1001,6", "1002,7", "1003,8", "AB7,9"));
    load();

    assertThat(site.rows("stock", "item")).containsExactly("1000", "1001", "AB7", "AB8", "AB9");
    assertThat(site.rows("shared", "item")).hasSize(5).contains("null");
  }

  @Test
  void aPeriodIsOverwrittenByItsSenderAndNotByAnother() {
    site.configure(
        "tables: {sales: {files: '*', mode: overwrite_partitions, partition_by: [source_period]}}");
    drop("North 2025-01.csv", items(0, 5));
    drop("South 2025-01.csv", items(5, 10));
    drop("North 2025-01 v2.csv", items(10, 12));
    load();

    assertThat(site.statuses())
        .containsExactly(
            "North 2025-01 v2.csv|loaded",
            "North 2025-01.csv|superseded",
            "South 2025-01.csv|held");
    assertThat(site.rows("ingest_events", "source_file", "kind"))
        .contains("North 2025-01.csv|file_superseded");
  }

  private void drop(String path, String content) {
    site.drop(path, content);
    dropped.add(path);
  }

  private void load() {
    site.load(dropped.toArray(String[]::new));
    dropped.clear();
  }

  private static String orders(int from, int to) {
    return lines(HEADER, from, to, FeedVerdictsTest::order);
  }

  /** One a day, from the first of January. */
  private static String payments(String format, int from, int to) {
    DateTimeFormatter dates = DateTimeFormatter.ofPattern(format, Locale.ROOT);
    return lines(
        "Date,Item,Paid",
        from,
        to,
        n -> LocalDate.of(2025, 1, 1 + n).atTime(9, 30).format(dates) + sale(n));
  }

  private static String sale(int n) {
    return ",item " + n + "," + (100 + n * n * 7 % 991);
  }

  /** Three a day, from the first of January. */
  private static String order(int n) {
    return "O%s,%s,%s,new"
        .formatted(n, LocalDate.of(2025, 1, 1).plusDays(n / 3), 1000 + n * n * 7 % 991);
  }
}
