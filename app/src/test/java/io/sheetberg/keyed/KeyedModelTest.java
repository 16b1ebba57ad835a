package io.sheetberg.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import io.sheetberg.testing.Site;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds upsert and history, after each step of a random story, against a model that reads the
 * remaining files from the first day to the last. {@code -Dkeyed.seeds=N} tells more stories.
 */
class KeyedModelTest {
  private static final int STEPS = 10;
  private static final int DAYS = 8;
  private static final int KEYS = 7;

  /** For each day that has a file, each key's amount. */
  private final TreeMap<String, Map<String, Integer>> files = new TreeMap<>();

  private int deliveries;

  static List<Arguments> stories() {
    List<Arguments> stories = new ArrayList<>();
    for (int seed = 0; seed < Integer.getInteger("keyed.seeds", 1); seed++) {
      stories.add(Arguments.of("upsert", seed));
      stories.add(Arguments.of("overwrite", seed));
    }
    return stories;
  }

  @ParameterizedTest
  @MethodSource("stories")
  void theTablesDependOnlyOnWhichFilesAreLoaded(String mode, int seed, @TempDir Path root) {
    Random random = new Random(31L * seed + mode.length());
    try (Site site = new Site(root)) {
      site.configure(
          """
          tables:
            orders:
              files: "*.csv"
              key: [id]
              mode: %s
              history: true
              columns: {id: string, amount: long}
          """
              .formatted(mode));
      List<String> story = new ArrayList<>();
      for (int step = 0; step < STEPS; step++) {
        story.add(step(site, random));
        boolean isOverwrite = mode.equals("overwrite");
        assertThat(site.rows("orders", "id", "amount", "source_period"))
            .as("%s", story)
            .containsExactlyInAnyOrderElementsOf(current(isOverwrite));
        assertThat(
                site.rows(
                    "orders_history", "id", "amount", "source_file", "valid_from", "valid_to"))
            .as("%s", story)
            .containsExactlyInAnyOrderElementsOf(history(isOverwrite));
      }
      for (String table : List.of("orders", "orders_history")) {
        assertThat(site.table(table).currentSnapshot().summary())
            .containsEntry("total-delete-files", "0");
      }
    }
  }

  private String step(Site site, Random random) {
    int kind = files.isEmpty() ? 9 : random.nextInt(10);
    if (kind < 3) {
      String day = List.copyOf(files.keySet()).get(random.nextInt(files.size()));
      if (kind == 0) {
        assertThat(site.run("replay", "--period", day).status()).isZero();
        return "replay " + day;
      }
      files.remove(day);
      assertThat(site.run("retract", path(day)).status()).isZero();
      return "retract " + day;
    }
    // Half of the files are newer than all others; the rest are late, or corrections.
    List<String> days = new ArrayList<>();
    for (int count = 1 + random.nextInt(2); count > 0; count--) {
      int number = random.nextBoolean() ? DAYS + deliveries + 1 : 1 + random.nextInt(DAYS);
      days.add(LocalDate.of(2025, 3, number).toString());
      drop(site, days.get(days.size() - 1), random);
    }
    site.load(days.stream().distinct().map(KeyedModelTest::path).toArray(String[]::new));
    return "deliver " + days;
  }

  private void drop(Site site, String day, Random random) {
    Map<String, Integer> amounts = new TreeMap<>();
    StringBuilder csv = new StringBuilder("ID,Amount\n");
    for (int key = 0; key < KEYS; key++) {
      if (key == deliveries % KEYS || random.nextInt(3) > 0) {
        amounts.put("K" + key, 100 + random.nextInt(2));
        csv.append("K" + key + "," + amounts.get("K" + key) + "\n");
      }
    }
    files.put(day, amounts);
    // Blank lines make the bytes new, since a retracted file stays out until they change.
    site.drop(path(day), csv + "\n".repeat(deliveries++));
  }

  private List<String> current(boolean isOverwrite) {
    Map<String, String> rows = new HashMap<>();
    files.forEach(
        (day, amounts) -> {
          if (isOverwrite) {
            rows.clear();
          }
          amounts.forEach((key, amount) -> rows.put(key, key + "|" + amount + "|" + day));
        });
    return List.copyOf(rows.values());
  }

  private List<String> history(boolean isOverwrite) {
    List<String> rows = new ArrayList<>();
    for (int number = 0; number < KEYS; number++) {
      String key = "K" + number;
      Integer held = null;
      String open = null;
      for (Map.Entry<String, Map<String, Integer>> file : files.entrySet()) {
        Integer stated = file.getValue().get(key);
        if (stated == null ? isOverwrite : !stated.equals(held)) {
          if (held != null) {
            rows.add(open + file.getKey());
          }
          held = stated;
          open = key + "|" + stated + "|" + path(file.getKey()) + "|" + file.getKey() + "|";
        }
      }
      if (held != null) {
        rows.add(open + "null");
      }
    }
    return rows;
  }

  private static String path(String day) {
    return "orders_" + day + ".csv";
  }
}
