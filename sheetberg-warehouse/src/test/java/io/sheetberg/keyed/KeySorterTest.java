package io.sheetberg.keyed;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class KeySorterTest {
  @Test
  void runsOnDiskMergeIntoKeysWithTheirNewestRowFirst() {
    Schema schema = new Schema(optional(1, "id", Types.StringType.get()));
    TreeMap<String, List<Integer>> expected = new TreeMap<>();
    List<List<Integer>> sorted = new ArrayList<>();
    List<Integer> ranks = new ArrayList<>();
    Random random = new Random(1);
    try (KeySorter sorter = new KeySorter(schema, List.of("id"), 20_000)) {
      for (int row = 0; row < 2_000; row++) {
        String key = "a key of some length " + random.nextInt(300);
        int rank = random.nextInt(50);
        expected.computeIfAbsent(key, unused -> new ArrayList<>()).add(rank);
        sorter.add(GenericRowData.of(StringData.fromString(key)), rank, RankedRow.Origin.RECORDS);
      }
      sorter.drainTo(
          List.of(
              new KeySorter.Listener() {
                @Override
                public void accept(RankedRow row) {
                  ranks.add(row.rank());
                }

                @Override
                public void endKey() {
                  sorted.add(List.copyOf(ranks));
                  ranks.clear();
                }
              }));
    }
    expected.values().forEach(list -> list.sort(Comparator.reverseOrder()));
    assertThat(sorted).containsExactlyElementsOf(expected.values());
  }
}
