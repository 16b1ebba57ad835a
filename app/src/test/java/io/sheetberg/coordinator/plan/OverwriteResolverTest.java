package io.sheetberg.coordinator.plan;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import io.sheetberg.testing.SiteTest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The overwrite modes. */
class OverwriteResolverTest extends SiteTest {
  private static final String BY_ITEM =
      "tables: {stock: {files: '*', mode: overwrite_partitions, partition_by: [item], columns: {item: {type: string}, amount: {type: long}}}}";

  @Test
  void theNewestPeriodStandsAndTheRunnerUpReturnsFromTheArchive() {
    site.configure("tables: {prices: {files: '*', mode: overwrite}}");
    site.deliver("p_2025-02.csv", items("a,2"));
    site.deliver("p_2025-03.csv", items("a,3"));
    site.deliver("p_2025-01.csv", items("a,1"));
    site.delete("p_2025-02.csv");
    site.run("replay");
    assertThat(site.rows("prices", "amount")).containsExactly("3.0");

    site.run("retract", "p_2025-03.csv");

    assertThat(site.rows("prices", "amount")).containsExactly("2.0");
    assertThat(site.statuses())
        .containsExactly(
            "p_2025-01.csv|superseded", "p_2025-02.csv|loaded", "p_2025-03.csv|retracted");
    assertThat(site.rows("ingest_sheets", "source_file")).containsExactly("p_2025-02.csv");
  }

  @Test
  void retractingTheWinnerOfAPartitionBringsBackOnlyThatPartition() {
    site.configure(BY_ITEM);
    site.deliver("s_2025-01.csv", items("a,1", "b,1", "c,1"));
    site.deliver("s_2025-02.csv", items("b,2"));
    site.deliver("s_2025-03.csv", items("c,3"));
    site.run("replay");
    assertThat(site.rows("stock", "item", "amount")).containsExactly("a|1", "b|2", "c|3");

    site.run("retract", "s_2025-02.csv");

    assertThat(site.rows("stock", "item", "amount")).containsExactly("a|1", "b|1", "c|3");
    assertThat(site.rows("ingest_files", "rows_valid")).containsExactly("0", "1", "2");
  }

  @Test
  void filesLoadedBeforeTheModeWasSetCompeteToo() {
    site.configure(
        "tables: {stock: {files: '*', columns: {item: {type: string}, amount: {type: long}}}}");
    site.deliver("s_2025-01.csv", items("a,1", "b,1"));
    site.configure(BY_ITEM);

    site.deliver("s_2025-02.csv", items("b,2", "c,2"));

    assertThat(site.rows("stock", "item", "amount")).containsExactly("a|1", "b|2", "c|2");
  }

  @Test
  void aFixedNameKeepsThePartitionsOfItsEarlierPeriods() {
    site.configure(
        "tables: {days: {files: '*', mode: overwrite_partitions, partition_by: [day], columns: {day: {type: date}}}}");
    site.deliver("feed.csv", "Day,Amount\n2025-01-01,1\n");
    site.deliver("feed.csv", "Day,Amount\n2025-01-02,2\n");
    site.deliver("feed.csv", "Day,Amount\n2025-01-02,20\n");

    assertThat(site.rows("days", "day", "amount"))
        .containsExactly("2025-01-01|1.0", "2025-01-02|20.0");
  }

  @Test
  void morePartitionsThanFilesCanBeOpenStillGetOneFileEach() {
    site.configure(BY_ITEM);

    site.deliver("s.csv", lines("Item,Amount", 0, 600, n -> "store " + n % 60 + "," + (1000 + n)));

    assertThat(site.rows("stock", "amount")).hasSize(600).doesNotHaveDuplicates();
    assertThat(site.table("stock").newScan().planFiles()).hasSize(60);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void eachPartitionHasTheNewestFileWhateverTheOrder(long seed) {
    site.configure(BY_ITEM);
    Random random = new Random(seed);
    Map<String, String> newest = new TreeMap<>();
    List<String> paths = new ArrayList<>();
    for (int month = 1; month <= 6; month++) {
      List<String> lines = new ArrayList<>();
      for (int item : random.ints(3, 0, 6).distinct().toArray()) {
        lines.add("item " + item + "," + (100 + month));
        newest.put("item " + item, "item " + item + "|" + (100 + month));
      }
      paths.add("s_2025-0" + month + ".csv");
      site.drop(paths.get(month - 1), items(lines.toArray(String[]::new)));
    }
    Collections.shuffle(paths, random);

    Lists.partition(paths, 1 + random.nextInt(3))
        .forEach(some -> site.load(some.toArray(String[]::new)));

    assertThat(site.rows("stock", "item", "amount")).containsExactlyElementsOf(newest.values());
  }
}
