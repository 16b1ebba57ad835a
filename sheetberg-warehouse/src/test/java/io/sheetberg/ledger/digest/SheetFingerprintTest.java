package io.sheetberg.ledger.digest;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Sketch;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SheetFingerprintTest {
  @Test
  void findsMostlyRepeatedTablesAndNoOthersAtAnySize() {
    Random random = new Random(7);
    for (int trial = 0; trial < 200; trial++) {
      int size = 20 + random.nextInt(1 << random.nextInt(5, 15));
      int[] records = random.ints(5L * size, 0, Integer.MAX_VALUE).toArray();
      SheetFingerprint loaded = sheet(records, 0, size).stored();

      assertThat(loaded.mostlyRepeats(sheet(records, size / 5, size + size / 5)))
          .as("80%% of %s", size)
          .isTrue();
      assertThat(loaded.mostlyRepeats(sheet(records, 0, 5 * size)))
          .as("cumulative %s", size)
          .isTrue();
      assertThat(loaded.mostlyRepeats(sheet(records, size - size / 5, 2 * size)))
          .as("20%% of %s", size)
          .isFalse();
    }
  }

  @Test
  void fewerThanTenRecordsProveNothing() {
    int[] records = new Random(1).ints(10, 0, Integer.MAX_VALUE).toArray();

    assertThat(sheet(records, 0, 9).mostlyRepeats(sheet(records, 0, 9))).isFalse();
    assertThat(sheet(records, 0, 10).mostlyRepeats(sheet(records, 0, 10))).isTrue();
  }

  private static SheetFingerprint sheet(int[] records, int from, int to) {
    Sketch.Builder sketch = new Sketch.Builder(SheetResult.SKETCH_SIZE);
    Arrays.stream(records, from, to).forEach(sketch::add);
    return new SheetFingerprint("", null, sketch.build(), Map.of(), "none", Map.of());
  }
}
