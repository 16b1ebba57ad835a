package io.sheetberg.lake.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.Cluster;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what an earlier release stored. The archives are never made again. One has a warehouse of
 * format 1 with a file of each status, a partition that was lost, an intent that is still open, and
 * a savepoint.
 */
class StoredWarehouseTest {
  static final String CONFIG =
      "tables: {stock: {files: 'stock/*', mode: overwrite_partitions, partition_by: [item], columns: {item: {type: string}, amount: {type: 'decimal(9,2)'}}}}";

  @Test
  @SuppressWarnings("try")
  void formatOneOpensWholeAndGoesOn(@TempDir Path folder) throws Exception {
    unpack("format-1.zip", folder);

    try (Site site = new Site(folder);
        Cluster cluster = new Cluster(folder.resolve("state"))) {
      site.configure(CONFIG);
      assertThat(site.statuses())
          .containsExactly(
              "gone.csv|retracted",
              "sales_2025-01 (1).csv|duplicate",
              "sales_2025-01 v2.csv|held",
              "sales_2025-01.csv|loaded",
              "sales_2025-02.csv|loaded",
              "scan.pdf|failed",
              "stock/2025-01.csv|loaded",
              "stock/2025-02.csv|loaded");
      assertThat(site.rows("sales", "item", "amount"))
          .containsExactly("a|1.0", "c|3.0", "in the open intent|4.0");
      assertThat(
              site.run("sql", "--format", "csv", "select errors[1].cell as cell from sales_invalid")
                  .out())
          .isEqualTo("cell\nB3\n");
      assertThat(site.rows("stock", "item", "amount")).containsExactly("a|1.00", "b|20.00");

      assertThat(site.run("replay")).returns(0, CommandResult::status);
      assertThat(site.run("retract", "stock/2025-02.csv").status()).isZero();
      assertThat(site.rows("stock", "item", "amount")).containsExactly("a|1.00", "b|2.00");

      site.drop("sales_2025-01.csv", "Item,Amount\ncorrected,10\n");
      String savepoint = folder.resolve("savepoint").toUri().toString();
      try (Cluster.Job job = cluster.start(site.job(Duration.ofMillis(100)), 1, savepoint)) {
        Cluster.eventually()
            .untilAsserted(
                () ->
                    assertThat(site.rows("sales", "item"))
                        .containsExactly("corrected", "in the open intent"));
        assertThat(job.smallestMaxParallelism()).isGreaterThanOrEqualTo(128);
      }
    }
  }

  /** The feeds that 0.1.0 named, dated or judged otherwise than today's release would. */
  @Test
  void feedsOfFormatOneNeitherSplitNorDouble(@TempDir Path folder) throws IOException {
    unpack("format-1-feeds.zip", folder);

    try (Site site = new Site(folder)) {
      Map<String, String> next = new TreeMap<>();
      next.put("Sites YTD 2025-04.csv", "Sites as at 14 April 2025\n\nItem,Units\na,3\nb,4\n");
      next.put("Debtors.csv", "Debtors as at 28 February 2025\n\nName,Owed\na,3\nb,4\n");
      next.put("ledger/2025-03.csv", orders(IntStream.range(0, 30)));
      next.put("open/2025-03.csv", orders(IntStream.of(0, 5, 9, 12, 13, 18, 20, 21, 22, 23)));
      next.put("costs/archive/2025-01.csv", "Item,Amount\na,£1\nb,£2\n");
      next.put("costs/2025-02.csv", "Item,Amount\na,€1\nb,€3\n");
      next.put(
          "pack 2025-02.csv",
          """
          Spending
          Item,Units,Cost
          x,1,20
          y,5,30
          z,2,11


          Vehicles
          Depot,Vans,Miles
          n,3,20
          s,4,70
          e,9,20
          """);
      next.forEach(site::drop);
      site.load(next.keySet().toArray(String[]::new));

      assertThat(site.statuses())
          .filteredOn(status -> !status.endsWith("|loaded"))
          .containsExactly("Debtors.csv|held", "costs/2025-01.csv|moved", "costs/2025-02.csv|held");
      assertThat(site.rows("sites_ytd", "source_period"))
          .containsExactly("2025-03", "2025-03", "2025-04", "2025-04");
      assertThat(site.rows("debtors", "owed")).containsExactly("1.0", "2.0");
      assertThat(site.rows("costs", "source_file"))
          .hasSize(2)
          .containsOnly("costs/archive/2025-01.csv");
      assertThat(site.rows("pack", "depot")).hasSize(6).doesNotContain("null");
      assertThat(site.rows("pack_2", "item")).hasSize(6).doesNotContain("null");
      assertThat(site.rows("open", "order")).hasSize(11 + 15 + 10);
      // January's 11 records were in the table twice already, and stay so until a replay.
      assertThat(site.rows("ledger", "order")).hasSize(30 + 11);

      site.run("replay");
      assertThat(site.rows("ledger", "order")).hasSize(30).doesNotHaveDuplicates();
      assertThat(site.rows("open", "order")).hasSize(11 + 15 + 10);
      assertThat(site.rows("pack_2", "item")).hasSize(6);
      assertThat(site.rows("sites_ytd", "source_period")).containsOnly("2025-03-14", "2025-04-14");
    }
  }

  private static String orders(IntStream numbers) {
    LocalDate first = LocalDate.of(2025, 1, 1);
    return numbers
        .mapToObj(n -> "O%s,%s,%s\n".formatted(n, first.plusDays(3L * n), 1000 + n * n * 7 % 991))
        .collect(Collectors.joining("", "Order,Date,Amount\n", ""));
  }

  private static void unpack(String resource, Path folder) throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(StoredWarehouseTest.class.getResourceAsStream(resource))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = folder.resolve(entry.getName());
        if (!entry.isDirectory()) {
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
        }
      }
    }
  }
}
