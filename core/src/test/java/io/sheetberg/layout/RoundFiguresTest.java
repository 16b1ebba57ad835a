package io.sheetberg.layout;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Budgets, counts and scores add up and look like years by chance, and are records all the same.
 */
class RoundFiguresTest {
  private static final List<String> MONTHS = List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun");
  private static final List<ToIntFunction<Random>> FIGURES =
      List.of(
          random -> 50 * (1 + random.nextInt(50)),
          random -> 500 * (1 + random.nextInt(6)),
          random -> random.nextInt(6),
          random -> random.nextInt(30),
          random -> 40 + random.nextInt(61),
          random -> 1500 + random.nextInt(1000),
          random -> (int) Math.exp(10 * random.nextDouble()));

  @Test
  void keepsEveryRecord() {
    for (long seed = 0; seed < Long.getLong("seeds", 1000); seed++) {
      List<String> records = new ArrayList<>();
      Grid grid = sheet(new Random(seed * 7919), records);
      assertThat(Found.in(grid).records).as("seed %d%n%s", seed, grid).isEqualTo(records);
    }
  }

  static Grid sheet(Random random, List<String> records) {
    int columns = 1 + random.nextInt(MONTHS.size());
    ToIntFunction<Random> figure = FIGURES.get(random.nextInt(FIGURES.size()));
    boolean flat = random.nextInt(4) == 0;
    int groups = 1 + random.nextInt(4);
    boolean labelled = groups > 1 && random.nextBoolean();
    int[] sums = new int[columns];
    List<String> lines = new ArrayList<>();
    lines.add("Item|" + String.join("|", MONTHS.subList(0, columns)));
    for (int group = 0; group < groups; group++) {
      if (labelled) {
        lines.add("Group " + (char) ('A' + group) + ":");
      }
      for (int count = 2 + random.nextInt(8); count > 0; count--) {
        int usual = figure.applyAsInt(random);
        int[] figures =
            IntStream.range(0, columns)
                .map(at -> flat ? usual : figure.applyAsInt(random))
                .toArray();
        IntStream.range(0, columns).forEach(column -> sums[column] += figures[column]);
        records.add(line("Item " + (char) ('a' + group) + (char) ('a' + count), figures));
        lines.add(records.get(records.size() - 1));
      }
      if (random.nextBoolean()) {
        lines.add("");
      }
    }
    if (random.nextBoolean()) {
      lines.add(line("Total", sums));
    }
    return new Grid(lines);
  }

  private static String line(String label, int[] figures) {
    return IntStream.of(figures)
        .mapToObj(figure -> "|" + figure)
        .collect(Collectors.joining("", label, ""));
  }
}
