package io.sheetberg.layout.sums;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Notices a table that divides one whole in two ways, such as by age and by sex. All its rows are
 * records, and yet their sum is twice the whole.
 */
final class Breakdowns {
  private static final int MAX_GROUPS = 12;
  private static final double DIGITS = 3;

  private Breakdowns() {}

  /**
   * The caution, if there is one. {@code terms} are what is left of a whole table, from the top.
   */
  static List<String> among(List<Term> terms, RowEvidence evidence, Rounding rounding) {
    List<Term> groups = new ArrayList<>();
    for (Term term : terms) {
      if (term.total
          || groups.isEmpty()
          || term.afterBreak
          || groups.get(groups.size() - 1).total) {
        groups.add(term.total ? term : Term.run(term.sums.length));
      }
      if (!term.total) {
        groups.get(groups.size() - 1).absorb(term);
      }
    }
    groups.removeIf(group -> group.records < 2);
    for (int at = 1;
        at < groups.size()
            && groups.size() <= MAX_GROUPS
            && evidence.records.descriptions().length <= 2;
        at++) {
      Term upper = groups.get(at - 1);
      Term lower = groups.get(at);
      boolean copy =
          Arrays.equals(upper.least, lower.least) && Arrays.equals(upper.greatest, lower.greatest);
      if (!copy && digits(upper, lower, evidence, rounding) >= DIGITS) {
        return List.of(
            "Rows %s to %s add up to the same as rows %s to %s. If they divide one whole in two ways, a sum of both counts it twice: sum one section at a time."
                .formatted(upper.firstRow, upper.lastRow, lower.firstRow, lower.lastRow));
      }
    }
    return List.of();
  }

  private static double digits(Term upper, Term lower, RowEvidence evidence, Rounding rounding) {
    double digits = 0;
    for (int measure : evidence.additiveMeasures()) {
      double sum = upper.sums[measure];
      double allowance =
          Math.min(rounding.unit(measure) * 2, Math.abs(sum) / 10_000) + Math.abs(sum) * 1e-9;
      if (Math.abs(sum) > 0) {
        digits += Math.abs(sum - lower.sums[measure]) <= allowance ? Rounding.digits(sum) : -1;
      }
    }
    return digits;
  }
}
