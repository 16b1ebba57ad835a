package io.sheetberg.layout;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Sets;
import io.sheetberg.layout.scan.SheetScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A sheet that streams through a small window has the roles that it has when it is held whole. */
class SheetSizeTest {
  private static final int WINDOW_CELLS = 1500;
  private static final List<String> GROUPS = List.of("North", "South", "East", "West");

  @Test
  void subtotalsAboveAndBelowLongGroups() {
    // In 143 and 164 only arithmetic shows the subtotals, and a short group comes first. In the
    // others, a subtotal is nearly the sum of the rows on its wrong side.
    LongStream first = LongStream.range(0, Long.getLong("seeds", 16));
    for (long seed : LongStream.concat(first, LongStream.of(143, 164, 217, 474, 702)).toArray()) {
      Random random = new Random(seed * 7919);
      int measures = 1 + random.nextInt(3);
      boolean above = random.nextBoolean();
      String label =
          List.of("%s", "!%s", "Total %s", "%s total", "Subtotal").get(random.nextInt(5));
      List<String> lines =
          new ArrayList<>(
              List.of("Shop|Sales|Fees|Tax".substring(0, List.of(10, 15, 19).get(measures - 1))));
      List<String> records = new ArrayList<>();
      long[] all = new long[measures];
      for (String group : GROUPS) {
        int start = lines.size();
        long[] sums = new long[measures];
        for (int left =
                random.nextBoolean() ? 1100 + random.nextInt(1200) : 20 + random.nextInt(300);
            left > 0;
            left--) {
          records.add(line("Shop " + records.size(), add(figures(random, measures), sums, all)));
          lines.add(records.get(records.size() - 1));
        }
        lines.add(above ? start : lines.size(), line(label.formatted(group), sums));
      }
      if (random.nextBoolean()) {
        lines.add(random.nextBoolean() ? 1 : lines.size(), line("Total", all));
      }
      assertRecords(lines, records, "seed " + seed + " " + label + " " + above + " " + measures);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"first", "last", "first, in sections", "last, in sections"})
  void aBlockThatAddsUpTheOthers(String place) {
    boolean sections = place.endsWith("sections");
    Random random = new Random(5);
    List<String> lines =
        new ArrayList<>(List.of(sections ? "Area|2023|2024" : "Sex|Area|2023|2024"));
    List<String> records = new ArrayList<>();
    long[][] persons = new long[1500][2];
    for (String sex : List.of("Men", "Women", "Persons")) {
      List<String> block = new ArrayList<>();
      for (int area = 0; area < persons.length; area++) {
        long[] figures =
            "Persons".equals(sex) ? persons[area] : add(figures(random, 2), persons[area]);
        block.add(line((sections ? "" : sex + "|") + "Area " + area, figures));
      }
      records.addAll("Persons".equals(sex) ? List.of() : block);
      if (sections) {
        block.add(0, sex + ":");
      }
      lines.addAll("Persons".equals(sex) && place.startsWith("first") ? 1 : lines.size(), block);
    }
    assertRecords(lines, records, place);
  }

  @Test
  void balancesAndPartsFarDownALedger() {
    Random random = new Random(9);
    List<String> lines =
        new ArrayList<>(List.of("Date|Text|Amount", "2025-01-01|Opening balance|500"));
    List<String> records = new ArrayList<>();
    long balance = 500;
    for (int entry = 0; entry < 3000; entry++) {
      long amount = random.nextInt(90_000) - 40_000L;
      balance += amount;
      records.add("2025-01-02|Payee " + entry + "|" + amount);
      lines.add(records.get(entry));
      if (entry % 700 == 699) {
        lines.addAll(List.of("2025-01-02|of which fees|7", "2025-01-02|Balance|" + balance));
      }
    }
    assertRecords(lines, records, "ledger");
  }

  private static void assertRecords(List<String> lines, List<String> records, String name) {
    for (int window : new int[] {Integer.MAX_VALUE, WINDOW_CELLS}) {
      Found found = Found.by(new SheetScan(new Grid(lines), LayoutHints.NONE, window));
      Set<String> wrong = Sets.symmetricDifference(Set.copyOf(found.records), Set.copyOf(records));
      assertThat(wrong.stream().limit(5)).as("%s, window %d", name, window).isEmpty();
      assertThat(found.table().totalChecks())
          .as("%s, window %d", name, window)
          .allMatch(TotalCheck::matches);
    }
  }

  private static long[] figures(Random random, int measures) {
    return random.longs(measures, 100, 90_000).toArray();
  }

  private static long[] add(long[] figures, long[]... sums) {
    for (long[] sum : sums) {
      Arrays.setAll(sum, at -> sum[at] + figures[at]);
    }
    return figures;
  }

  private static String line(String label, long[] figures) {
    return Arrays.stream(figures)
        .mapToObj(figure -> "|" + figure)
        .collect(Collectors.joining("", label, ""));
  }
}
