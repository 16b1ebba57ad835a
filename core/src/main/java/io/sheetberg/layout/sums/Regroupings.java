package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Phrase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds rows that group the records a second time. A few rows that add many up again are totals,
 * such as a summary by category under a ledger. Two breakdowns of one whole, such as by age and by
 * sex, are all records, and get a caution.
 */
record Regroupings(RowEvidence evidence) {
  private static final int MAX_ROWS = 50;
  private static final int MAX_GROUPS = 12;
  private static final int MAX_RECORDS = 500;
  private static final double NEAR = 0.001;

  /** Whether two runs with the same sum are subtotals and their records, and not two breakdowns. */
  static boolean summarises(List<Term> few, List<Term> many) {
    return many.size() >= (Items.all(few, Regroupings::isQuarter) ? 3 : 5) * few.size()
        && !Items.any(few, term -> term.afterLabel)
        && !Items.any(many, term -> term.afterLabel || term.total);
  }

  /** Some rows as totals, or none. Age bands and the like may cut across the other run. */
  List<Term> asTotals(List<Term> few) {
    String proof = "it and its neighbours add up to the same total as the records";
    Predicate<Term> record = it -> it.line != null && !it.total && !it.has(Signal.NO_FIGURES);
    Predicate<Term> band = term -> Phrase.DIGIT.isIn(term.label()) && !isQuarter(term);
    Stream<Term> rows = few.stream().filter(record.and(band.negate()));
    List<Term> totals = rows.flatMap(term -> evidence.proven(term, List.of(), proof)).toList();
    return totals.size() == few.size() ? totals : List.of();
  }

  private static boolean isQuarter(Term term) {
    return Phrase.QUARTER.isIn(term.label());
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
      boolean closed = from == 1 && many.get(0).endsInTotal() && !foot.afterLabel;
      boolean apart = closed || few.get(0).has(Signal.NAMELESS);
      double digits = digits(foot, at -> all.sums[at] - foot.sums[at], measures, all.records);
      boolean agrees = digits >= (apart ? 4 : Rounding.CERTAIN);
      if (agrees && (apart ? all.records >= 3L * few.size() : summarises(few, many))) {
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

  /**
   * The rows that add up a run of records elsewhere in the table, as "65 and over" does the bands
   * of five years above it. With so many runs to choose from, several columns must agree.
   */
  Stream<Term> bands(List<Line> lines) {
    RecordProfile usual = evidence.records;
    if (lines.size() > MAX_RECORDS || usual.measures.length < 2 || usual.descriptions.length > 2) {
      return Stream.empty();
    }
    List<Term> records = lines.stream().filter(Line::isRecord).map(evidence::term).toList();
    return records.stream().flatMap(record -> band(record, records));
  }

  /** Slides a run down the records, keeping its sum in one column just short of the total's. */
  private Stream<Term> band(Term total, List<Term> records) {
    int column =
        total.measures().reduce(0, (best, at) -> size(total, at) > size(total, best) ? at : best);
    double wanted = size(total, column);
    double needed = Rounding.CERTAIN + 2 * Math.log10(records.size());
    double sum = 0;
    for (int first = 0, last = 0; last < records.size() && wanted > 0; last++) {
      sum += size(records.get(last), column);
      while (first <= last && sum > wanted * (1 + NEAR)) {
        sum -= size(records.get(first++), column);
      }
      boolean near = last > first && sum >= wanted * (1 - NEAR);
      List<Term> run = near ? records.subList(first, last + 1) : List.of();
      if (near && !run.contains(total) && TermStack.digits(total, run, evidence) >= needed) {
        return evidence.proven(total, run, "it adds up a run of other rows in several columns");
      }
    }
    return Stream.empty();
  }

  private static double size(Term term, int measure) {
    return term.figures[measure] > 0 ? term.figures[measure] : 0;
  }
}
