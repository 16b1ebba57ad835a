package io.sheetberg.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SketchTest {
  @Test
  void findsMostlyRepeatedTablesAndNoOthersAtAnySize() {
    Random random = new Random(7);
    for (int trial = 0; trial < 200; trial++) {
      int size = 20 + random.nextInt(1 << random.nextInt(5, 15));
      int[] records = random.ints(5L * size, 0, Integer.MAX_VALUE).toArray();
      Sketch loaded = sketch(records, 0, size).stored();

      assertThat(loaded.overlaps(sketch(records, size / 5, size + size / 5)))
          .as("80%% of %s", size)
          .isTrue();
      assertThat(loaded.overlaps(sketch(records, 0, 5 * size))).as("cumulative %s", size).isTrue();
      assertThat(loaded.overlaps(sketch(records, size - size / 5, 2 * size)))
          .as("20%% of %s", size)
          .isFalse();
    }
  }

  @Test
  void fewerThanTenRecordsProveNothing() {
    int[] records = new Random(1).ints(10, 0, Integer.MAX_VALUE).toArray();

    assertThat(sketch(records, 0, 9).overlaps(sketch(records, 0, 9))).isFalse();
    assertThat(sketch(records, 0, 10).overlaps(sketch(records, 0, 10))).isTrue();
  }

  private static Sketch sketch(int[] records, int from, int to) {
    return Sketch.of(Arrays.stream(records, from, to).distinct().sorted().toArray());
  }
}
