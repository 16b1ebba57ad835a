package io.sheetberg.workbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SharedStringsTest {
  @Test
  void givesBackEveryTextToSeveralThreadsOnceItHasSpilled() {
    Random random = new Random(3);
    List<String> texts = new ArrayList<>();
    try (SharedStrings table = new SharedStrings(10_000)) {
      for (int index = 0; index < 60_000; index++) {
        int repeats = index % 5_000 == 4_999 ? 10_000 : random.nextInt(12);
        texts.add(index > 50_000 && index < 56_000 ? "" : ("é😀" + index).repeat(repeats));
        table.add(texts.get(index));
      }
      assertThat(random.ints(60_000, 0, texts.size()).parallel())
          .allMatch(index -> texts.get(index).equals(table.find(index)));
      assertThat(table.find(texts.size() - 1)).isEqualTo(texts.get(texts.size() - 1));
      assertThat(table.find(texts.size())).isNull();
      assertThat(table.find(-1)).isNull();
    }
  }
}
