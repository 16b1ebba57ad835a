package io.sheetberg.conform.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plain values and repeated texts take short cuts, which must change nothing that is loaded. */
class ShortCutsPropertyTest {
  private static final List<Function<Random, String>> SPELLINGS =
      List.of(
          random -> Integer.toString(random.nextInt(200) - 50),
          random -> Long.toString(random.nextLong() >> random.nextInt(40)),
          random -> Integer.toString(40_000 + random.nextInt(9_000)),
          random -> "0" + random.nextInt(99),
          random -> decimal(random, random.nextInt(1, 6)),
          random -> decimal(random, 3),
          random -> decimal(random, random.nextInt(10, 20)),
          random -> decimal(random, 2).replace('.', ','),
          random -> random.nextInt(1, 3) + "." + random.nextInt(8, 12),
          random -> random.nextInt(100) + "%",
          random -> "$" + decimal(random, 2),
          random -> LocalDate.of(1895, 1, 1).plusDays(random.nextInt(80_000)).toString(),
          random -> "2025-0" + random.nextInt(3) + "-3" + random.nextInt(3),
          random -> random.nextInt(1, 15) + "/" + random.nextInt(1, 4) + "/1931",
          random -> random.nextInt(1, 4) + "/" + random.nextInt(11, 15) + "/31",
          random -> oneOf(random, "true", "false", "North", "n/a", "TBC"),
          random -> oneOf(random, "-0", "0", "0.00", "-0.5", "1.", ".5", "-", "1.2.3", "-999"));

  private static final List<String> CONTRACTS =
      List.of(
          "mode: append",
          "missing_values: ['-999', '0']",
          "columns: {a: long, b: 'decimal(9,2)', c: string}",
          "columns: {a: date, b: {type: date, format: dd/MM/yyyy}, c: timestamp}",
          "columns: {a: {type: double, minimum: 0}, b: {type: string, pattern: '\\d+'}}");

  @Test
  void shortFiles() {
    IntStream.range(0, 300).forEach(seed -> check(seed, 30));
  }

  @Test
  void filesThatGoOnAfterTheTypesAreGuessed() {
    IntStream.range(0, 15).forEach(seed -> check(seed, 5_000));
  }

  private static void check(int seed, int records) {
    Random random = new Random(seed * 7919L);
    List<List<String>> columns =
        IntStream.range(0, 3).mapToObj(at -> column(random, records)).toList();
    String contract = CONTRACTS.get(random.nextInt(CONTRACTS.size()));

    Load quick = Load.contract(contract).csv(csv(columns, UnaryOperator.identity()));
    // With a space after it, a value is neither plain nor remembered.
    Load slow = Load.contract(contract).csv(csv(columns, value -> value + " "));

    assertThat(outcome(quick)).as("seed %s", seed).isEqualTo(outcome(slow));
  }

  private static List<Object> outcome(Load load) {
    List<String> unread = load.unread.stream().map(cell -> cell.cell() + cell.rule()).toList();
    return List.of(load.columns(), load.rows(), load.errors(), unread, load.sheet().statistics());
  }

  /** Mostly one spelling, and near the end more of a second. */
  private static List<String> column(Random random, int records) {
    Function<Random, String> usual = SPELLINGS.get(random.nextInt(SPELLINGS.size()));
    Function<Random, String> other = SPELLINGS.get(random.nextInt(SPELLINGS.size()));
    double share = random.nextDouble() * random.nextInt(2);
    List<String> values = new ArrayList<>();
    for (int record = 0; record < records; record++) {
      boolean isOther = random.nextDouble() < (record * 6 > records * 5 ? share : 0.02);
      values.add((isOther ? other : usual).apply(random));
    }
    return values;
  }

  private static String csv(List<List<String>> columns, UnaryOperator<String> spelling) {
    return IntStream.range(0, columns.get(0).size())
        .mapToObj(
            record ->
                columns.stream()
                    .map(column -> '"' + spelling.apply(column.get(record)) + '"')
                    .collect(Collectors.joining(",", "item " + record + ",12.5,", "\n")))
        .collect(Collectors.joining("", "name,price,a,b,c\n", ""));
  }

  private static String decimal(Random random, int decimals) {
    return String.format(Locale.ROOT, "%." + decimals + "f", random.nextDouble() * 1_500 - 100);
  }

  private static String oneOf(Random random, String... texts) {
    return texts[random.nextInt(texts.length)];
  }
}
