package io.sheetberg.lake.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.Cluster;
import io.sheetberg.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what an earlier release stored. The archive is never made again: it has a warehouse of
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

      assertThat(site.run("replay")).returns(0, Site.Outcome::status);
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
