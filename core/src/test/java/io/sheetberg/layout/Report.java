package io.sheetberg.layout;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A random table in random decoration, and the records that are in it. */
final class Report {
  private static final List<String> NAMES =
      List.of(
          "Acacia Ltd",
          "Total Gas & Power",
          "Banksia Co",
          "Net World",
          "Wattle Inc",
          "All Saints School",
          "Müller & Söhne",
          "Summit Hire",
          "Average Joe's",
          "Kauri");
  private static final List<String> GROUPS = List.of("North", "South", "East", "West", "Islands");
  private static final List<String> MEASURES = List.of("Amount", "Fees", "Units", "Refunds");

  final List<String> lines = new ArrayList<>();
  final List<String> records = new ArrayList<>();

  private final Random random;
  private final String margin;
  private final int keys;
  private final int measures;
  private final String bold;
  private final List<String> header = new ArrayList<>();
  private final int pageLength;

  Report(long seed, int size) {
    random = new Random(seed);
    margin = "|".repeat(random.nextInt(3));
    keys = 1 + random.nextInt(3);
    measures = 1 + random.nextInt(MEASURES.size());
    bold = random.nextBoolean() ? "!" : "";
    pageLength = random.nextInt(4) == 0 ? 5 + random.nextInt(size) : Integer.MAX_VALUE;
    addTitles();
    addHeader();
    addBody(size);
    if (random.nextBoolean()) {
      gap(2);
      add("", pick(List.of("Source: the ledger", "Note: figures exclude tax", "* Provisional")));
    }
  }

  private void addTitles() {
    for (String title : List.of("Spending by supplier", "Prepared by the finance team")) {
      if (random.nextBoolean()) {
        add(bold, title);
      }
    }
    if (random.nextInt(4) == 0) {
      add("", "Printed on:|2025-02-01");
    }
    gap(2);
  }

  private void addHeader() {
    String stubs = String.join("|", List.of("Supplier", "Date", "Reference").subList(0, keys));
    List<String> labels = MEASURES.subList(0, measures);
    switch (random.nextInt(measures > 1 ? 3 : 1)) {
      case 0 -> header.add(stubs + "|" + String.join("|", labels));
      case 1 -> {
        header.add(stubs + "|This year");
        header.add("|".repeat(keys) + String.join("|", labels));
      }
      default -> {
        List<String> years = List.of("2021", "2022", "2023", "2024").subList(0, measures);
        header.add(stubs + "|" + String.join("|", years));
      }
    }
    header.forEach(line -> add(bold, line));
  }

  private void addBody(int size) {
    int groups = random.nextBoolean() ? 1 : 2 + random.nextInt(GROUPS.size() - 1);
    String subtotal = pick(List.of("Total for %s", "%s Total", "Subtotal", "Total %s", "%.0s"));
    boolean labelled = groups > 1 && random.nextBoolean();
    List<BigDecimal> all = zeros();
    for (String group : GROUPS.subList(0, groups)) {
      if (labelled) {
        add(bold, group + (size > 100 || random.nextBoolean() ? ":" : ""));
      }
      List<BigDecimal> sums = zeros();
      for (int count = 2 + random.nextInt(size); count > 0; count--) {
        addRecord(sums, all);
      }
      if (groups > 1) {
        addTotal(subtotal.formatted(group), sums);
        gap(2);
      }
    }
    if (random.nextBoolean()) {
      addTotal(pick(List.of("Total", "Grand Total", "Gesamt", "")), all);
    }
  }

  private void addRecord(List<BigDecimal> sums, List<BigDecimal> all) {
    if (!records.isEmpty() && records.size() % pageLength == 0) {
      gap(2);
      header.forEach(line -> add(bold, line));
    }
    String date = "2025-01-" + (10 + random.nextInt(20));
    List<String> cells =
        new ArrayList<>(List.of(pick(NAMES), date, "R" + records.size()).subList(0, keys));
    for (int measure = 0; measure < measures; measure++) {
      if (measure > 0 && records.size() > 1 && random.nextInt(10) == 0) {
        cells.add(pick(List.of("", "-", "n/a")));
        continue;
      }
      BigDecimal amount = BigDecimal.valueOf(1 + 2 * random.nextInt(450_000), 2);
      cells.add(amount.toPlainString());
      sums.set(measure, sums.get(measure).add(amount));
      all.set(measure, all.get(measure).add(amount));
    }
    records.add(String.join("|", cells));
    add("", String.join("|", cells));
  }

  private void addTotal(String label, List<BigDecimal> sums) {
    StringBuilder line = new StringBuilder(label + "|".repeat(keys - 1));
    String formula = random.nextBoolean() ? "=" : "";
    sums.forEach(sum -> line.append('|').append(formula).append(sum.toPlainString()));
    add(bold, line.toString());
  }

  private void add(String style, String line) {
    lines.add(style + margin + line);
  }

  private void gap(int most) {
    lines.addAll(Collections.nCopies(random.nextInt(most), ""));
  }

  private List<BigDecimal> zeros() {
    return new ArrayList<>(Collections.nCopies(measures, BigDecimal.ZERO));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
