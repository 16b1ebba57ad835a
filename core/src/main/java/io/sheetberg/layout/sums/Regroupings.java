package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.words.Phrase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * Finds runs of rows that have the same sum. A few rows that add many up again are totals, such as
 * a summary by category under a ledger. Two breakdowns of one whole, such as by age and by sex, are
 * all records, and get a caution.
 */
record Regroupings(RowEvidence evidence) {
  private static final int MAX_ROWS = 50;
  private static final int MAX_GROUPS = 12;

  /** Whether two runs with the same sum are subtotals and their records, and not two breakdowns. */
  static boolean summarises(List<Term> few, List<Term> many) {
    return many.size() >= (Items.all(few, Regroupings::isQuarter) ? 3 : 5) * few.size()
        && !Items.any(few, term -> term.afterLabel)
        && !Items.any(many, term -> term.afterLabel || term.total);
  }

  /** Some rows as totals, or none. Age bands and the like may cut across the other run. */
  List<Term> asTotals(List<Term> few) {
    String proof = "it and its neighbours add up to the same total as the records";
    List<Term> totals =
        few.stream()
            .filter(term -> term.line != null && !term.total && !term.has(Signal.NO_FIGURES))
            .filter(term -> isQuarter(term) || !Phrase.DIGIT.isIn(term.line().label()))
            .flatMap(term -> evidence.proven(term, List.of(), proof))
            .toList();
    return totals.size() == few.size() ? totals : List.of();
  }

  private static boolean isQuarter(Term term) {
    return term.line != null && Phrase.QUARTER.isIn(term.line().label());
  }

  /** The last of a whole table's terms as totals, if they add the others up again. */
  List<Term> summary(List<Term> items) {
    Term all = evidence.run(items);
    int[] measures = all.measures().toArray();
    Term foot = evidence.run(List.of(Items.last(items)));
    for (int from = items.size() - 2; from > Math.max(0, items.size() - MAX_ROWS); from--) {
      List<Term> many = items.subList(0, from);
      List<Term> few = items.subList(from, items.size());
      foot.absorb(items.get(from));
      // Under a label of its own may stand the other side of a balance sheet.
      boolean apart =
          (from == 1 && many.get(0).endsInTotal() && !foot.afterLabel)
              || few.get(0).has(Signal.NAMELESS);
      double digits = digits(foot, at -> all.sums[at] - foot.sums[at], measures, all.records);
      if (apart
          ? digits >= 4 && all.records >= 3L * few.size()
          : digits >= Rounding.CERTAIN && summarises(few, many)) {
        return asTotals(few);
      }
    }
    return List.of();
  }

  /** The caution about two breakdowns, if the terms that are left of a whole table call for it. */
  Stream<String> caution(List<Term> items) {
    List<Term> groups = new ArrayList<>();
    for (int at = 0; at < items.size(); at++) {
      if (at == 0 || items.get(at).total || items.get(at).afterBreak || items.get(at - 1).total) {
        groups.add(evidence.run(List.of()));
      }
      Items.last(groups).absorb(items.get(at));
    }
    groups.removeIf(group -> group.records < 2);
    boolean report = groups.size() <= MAX_GROUPS && evidence.records.descriptions.length <= 2;
    for (int at = 1; report && at < groups.size(); at++) {
      Term upper = groups.get(at - 1);
      Term lower = groups.get(at);
      boolean copy =
          Arrays.equals(upper.least, lower.least) && Arrays.equals(upper.greatest, lower.greatest);
      if (!copy && digits(upper, place -> lower.sums[place], evidence.additive, 4) >= 3) {
        return Stream.of(
            "Rows %s to %s add up to the same as rows %s to %s. If they divide one whole in two ways, a sum of both counts it twice: sum one section at a time."
                .formatted(upper.firstRow, upper.lastRow, lower.firstRow, lower.lastRow));
      }
    }
    return Stream.empty();
  }

  /** How unlikely it is by chance that a run's sums are the others, as a power of ten. */
  private double digits(Term run, IntToDoubleFunction others, int[] measures, long terms) {
    double digits = 0;
    for (int at : measures) {
      double size = Math.abs(run.sums[at]);
      double allowance =
          Math.min(evidence.rounding.unit(at) * Math.sqrt((double) terms), size / 10_000);
      boolean agrees = Math.abs(run.sums[at] - others.applyAsDouble(at)) <= allowance + size * 1e-9;
      digits += size > 0 ? agrees ? Rounding.digits(size) : -1 : 0;
    }
    return digits;
  }
}
