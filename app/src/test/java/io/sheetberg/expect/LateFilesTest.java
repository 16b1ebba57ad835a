package io.sheetberg.expect;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.Site;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LateFilesTest {
  private Site site;

  @BeforeEach
  void open(@TempDir Path root) {
    site = new Site(root);
  }

  @AfterEach
  void close() {
    site.close();
  }

  @Test
  void eachSenderOwesEveryPeriodSinceItsFirst() {
    configure(
        "expect: {every: month, within: 10d, for_each: region, except: West},"
            + " key: [region], mode: upsert, columns: {region: {enum: [North, South, East, West]}}");
    site.deliver("sales 2025-01.csv", "Region,Amount\nNorth,1\nWest,5\n");
    site.deliver("sales 2025-03.csv", "Region,Amount\nNorth,2\nSouth,7\n");
    assertThat(lateAt("2025-05-10T23:59:59Z")).containsExactly("East 2025-03", "North 2025-02");
    assertThat(lateAt("2025-05-11T00:00:00Z"))
        .containsExactly("East 2025-04", "North 2025-02", "North 2025-04", "South 2025-04");
    site.deliver("sales 2025-Q1.csv", "Region,Amount\nNorth,3\nEast,9\n");
    assertThat(lateAt("2025-05-10T23:59:59Z")).isEmpty();
  }

  @Test
  void aSenderNamedInThePathCountsWithAnothersBytesAndWithANilReturn() {
    configure(
        "expect: {every: month, for_each: region}, columns: {amount: long, region: {in_path: '_(.+)_'}}");
    site.deliver("sales_North_2025-01.csv", "Item,Amount\nPen,1\nInk,5\n");
    site.deliver("sales_South_2025-01.csv", "Item,Amount\nPen,1\nInk,5\n");
    site.deliver("sales_South_2025-01 copy.csv", "Item,Amount\nPen,1\nInk,5\n");
    site.deliver("sales_South_2025-02.csv", "Item,Amount\n");

    assertThat(site.rows("sales", "region")).containsExactly("North", "North", "South", "South");
    assertThat(lateAt("2025-03-02T00:00:00Z")).containsExactly("North 2025-02");
  }

  @Test
  void aFileThatWasOverwrittenStillCame() {
    configure("expect: {every: month}, mode: overwrite");
    site.deliver("sales 2025-02.csv", "Item,Amount\nPen,1\nInk,5\n");
    site.deliver("sales 2025-04.csv", "Item,Amount\nPen,2\nInk,5\n");
    site.deliver("sales 2025-01.csv", "Item,Amount\nPen,3\nInk,5\n");

    assertThat(lateAt("2025-05-02T00:00:00Z")).containsExactly("null 2025-03");
  }

  @Test
  void nothingIsDueAtAWeekend() {
    configure("expect: {every: weekday, within: 6h}");
    site.deliver("sales 2025-03-06.csv", "Region,Amount\nNorth,1\nWest,5\n");
    assertThat(lateAt("2025-03-11T05:00:00Z")).containsExactly("null 2025-03-07");
    assertThat(lateAt("2025-03-11T06:00:00Z"))
        .containsExactly("null 2025-03-07", "null 2025-03-10");
  }

  @Test
  void aFileWithoutAPeriodCountsForWhenItCame() {
    configure("expect: {every: week}");
    site.deliver("sales.csv", "Region,Amount\nNorth,1\nWest,5\n");
    assertThat(lateAt("2023-11-26T00:00:00Z")).isEmpty();
    assertThat(lateAt("2023-11-27T00:00:00Z")).containsExactly("null the week of 2023-11-20");
  }

  @Test
  void aFeedThatNeverCameIsReportedOnceAndShown() {
    configure("expect: {every: year}");
    assertThat(site.run("ingest").status()).isZero();
    configure("expect: {every: year, within: 0h}");
    assertThat(site.run("ingest").status()).isZero();
    assertThat(site.rows("ingest_events", "kind", "table_name")).containsExactly("file_late|sales");
    assertThat(site.run("status").out()).contains("sales has no file for");
  }

  private void configure(String settings) {
    site.configure("tables: {sales: {files: 'sales*', " + settings + "}}");
  }

  private List<String> lateAt(String now) {
    return LateFiles.find(site.warehouse(), site.settings().config(), Instant.parse(now)).stream()
        .map(late -> late.sender() + " " + late.period())
        .toList();
  }
}
