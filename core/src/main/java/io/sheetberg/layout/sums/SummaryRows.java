package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.words.Phrase;
import java.util.List;

/**
 * Finds a few rows that add a table's many records up again in another way: by category under a
 * ledger, or by quarter under the months.
 */
record SummaryRows(RowEvidence evidence, Rounding rounding) {
  private static final int MAX_ROWS = 50;
  private static final double MARKED_DIGITS = 4;

  /** Whether two runs with the same sum are subtotals and their records, and not two breakdowns. */
  static boolean summarises(List<Term> few, List<Term> many) {
    boolean quarters = few.stream().allMatch(SummaryRows::isQuarter);
    return many.size() >= (quarters ? 3 : 5) * few.size()
        && few.stream().noneMatch(term -> term.afterLabel)
        && many.stream().noneMatch(term -> term.afterLabel || term.total)
        && areSubtotals(few);
  }

  /** Age bands and the like may cut across the other run, and are then records too. */
  private static boolean areSubtotals(List<Term> few) {
    return few.stream()
        .allMatch(
            term ->
                term.line != null
                    && !term.total
                    && !term.has(Signal.NO_FIGURES)
                    && (isQuarter(term)
                        || term.line().label().chars().noneMatch(Character::isDigit)));
  }

  private static boolean isQuarter(Term term) {
    return term.line != null && Phrase.QUARTER.isIn(term.line().label());
  }

  /** How many of a whole table's last terms are such rows. */
  int rows(List<Term> items) {
    Term all = Term.run(items.get(0).figures.length);
    items.forEach(all::absorb);
    Term foot = Term.run(all.figures.length);
    for (int rows = 1; rows <= Math.min(MAX_ROWS, items.size() - 1); rows++) {
      Term top = items.get(items.size() - rows);
      if (top.line == null || top.total) {
        break;
      }
      foot.absorb(top);
      double digits = rows == 1 ? 0 : digits(top.line(), foot, all);
      if (digits >= MARKED_DIGITS && isRecap(items, items.size() - rows, digits)) {
        return rows;
      }
    }
    return 0;
  }

  /** How unlikely it is by chance that the foot's sums are half of all, as a power of ten. */
  private double digits(Line line, Term foot, Term all) {
    double digits = 0;
    for (int measure = 0; measure < foot.sums.length; measure++) {
      double sum = foot.sums[measure];
      double miss = Math.abs(all.sums[measure] - 2 * sum);
      if (Math.abs(sum) > 0) {
        boolean agrees =
            miss <= Math.abs(sum) * TermStack.CLOSE
                && miss <= rounding.allowance(line, measure, sum, all.records);
        digits += agrees ? Rounding.digits(sum) : -1;
      }
    }
    return digits;
  }

  private boolean isRecap(List<Term> items, int from, double digits) {
    List<Term> many = items.subList(0, from);
    List<Term> few = items.subList(from, items.size());
    if (few.stream().anyMatch(term -> !evidence.isTotal(term.line(), Signal.REGROUPS))) {
      return false;
    }
    // Under a label of its own may stand the other side of a balance sheet.
    boolean followsTotal = from == 1 && many.get(0).endsInTotal() && !few.get(0).afterLabel;
    boolean apart = followsTotal || few.get(0).has(Signal.NAMELESS);
    long records = many.stream().mapToLong(term -> term.records).sum();
    return apart
        ? records >= 2L * few.size() && areSubtotals(few)
        : digits >= SubtotalScan.BEYOND_CHANCE && summarises(few, many);
  }
}
