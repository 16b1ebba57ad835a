package io.sheetberg.repair;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.health.LateFileWatch;
import io.sheetberg.load.Loader;
import io.sheetberg.store.StoredFile;
import io.sheetberg.testing.CommandResult;
import io.sheetberg.testing.SiteTest;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A table loses files while its feed, and a feed that refers to it, go on. The job must not fail,
 * and after a repair the tables are as if nothing had been lost.
 */
class DamagedTablesTest extends SiteTest {
  private static final String CONFIG =
      """
      tables:
        master: {files: 'master_*'}
        orders:
          files: 'orders_*'
          expect: {every: month, within: 10d, for_each: item}
          columns: {item: {type: string, references: master.item}, amount: long}
        keyed: {files: 'keyed_*', key: [item], mode: upsert, history: true}
      """;

  @ParameterizedTest
  @CsvSource({"master, .parquet", "master, .json", "orders, .parquet", "ingest_sheets, .json"})
  void loadingGoesOnAndRepairRestoresEveryRow(String table, String lost) {
    site.configure(CONFIG);
    site.deliver("master_2025-01.csv", items("a,1"));
    site.drop("orders_2025-01.csv", items("a,10", "a,11", "b,20"));
    site.drop("keyed_2025-01.csv", items("a,1", "b,2"));
    site.load("keyed_2025-01.csv", "orders_2025-01.csv");
    site.warehouse().filesOf(table).stream()
        .map(StoredFile::key)
        .filter(key -> key.matches(".*" + lost))
        .forEach(site.warehouse().store()::delete);

    site.drop("master_2025-02.csv", items("b,2"));
    site.drop("orders_2025-02.csv", items("a,30", "b,40"));
    site.drop("keyed_2025-02.csv", items("a,5"));
    site.drop("other.csv", items("x,1"));
    List<String> paths =
        List.of("keyed_2025-02.csv", "master_2025-02.csv", "orders_2025-02.csv", "other.csv");
    paths.forEach(site::load);
    lookForLateFiles();

    assertThat(site.statuses()).noneMatch(status -> status.endsWith("|failed"));
    if (!table.startsWith("ingest_")) {
      assertThat(site.rows("other", "item")).containsExactly("x");
    }
    CommandResult status = site.run("status");
    assertThat(status.status()).isOne();
    assertThat(status.out()).contains("Table " + table + " has lost", "sheetberg repair");

    assertThat(Repair.mend(site.settings()).isSound()).isTrue();
    site.load(paths.toArray(String[]::new));

    assertThat(site.statuses()).hasSize(7).allMatch(line -> line.endsWith("|loaded"));
    assertThat(site.rows("orders", "amount")).containsExactly("10", "11", "20", "30", "40");
    assertThat(site.rows("orders_invalid", "source_row")).isEmpty();
    assertThat(site.rows("keyed", "item", "amount")).containsExactly("a|5.0", "b|2.0");
    assertThat(site.rows("master", "item")).containsExactly("a", "b");
    assertThat(Repair.check(site.settings()).findings()).isEmpty();
  }

  private void lookForLateFiles() {
    try (Loader loader = new Loader(site.warehouse());
        Coordinator coordinator = new Coordinator(site.warehouse(), loader)) {
      new LateFileWatch(site.warehouse(), coordinator, Clock.systemUTC(), count -> {})
          .check(site.settings().config());
    }
  }
}
