package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.sums.SubtotalScan.Fallback;
import io.sheetberg.layout.words.Wording;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the lines whose figures are no sum of their neighbours: differences, averages, and totals
 * that are simply wrong.
 *
 * @param chosen the lines to judge in this scan
 * @param lastRecord the last row that looks like a record
 */
record InexactTotals(Predicate<Term> chosen, int lastRecord) implements Fallback {
  private static final double ABOUT = 0.5;
  private static final int EXACT = 5;

  @Override
  public @Nullable Term judge(Term item, SubtotalScan scan) {
    Term difference = scan.down && chosen.test(item) ? scan.subtract(item) : null;
    if (difference != null || !item.isMarked() || !chosen.test(item)) {
      return difference;
    }
    TermStack terms = scan.terms;
    int run = Math.min(nearestRun(item, terms), scan.reach());
    boolean next = item.isWorded() ? terms.size() > 0 && terms.at(1).total : terms.followsTotal();
    boolean below = next && item.firstRow > lastRecord && !item.afterLabel;
    boolean shares = terms.followsTotal() && item.isFractions() && !terms.at(1).isFractions();
    boolean annotates = scan.pattern.annotated() && item.isStatistic() && terms.followsTotal();
    boolean keyed = terms.size() > 0 && terms.at(1).label().equals(item.label());
    boolean statistic = item.has(Signal.SAYS_STATISTIC) && item.line().wording() == Wording.NONE;
    boolean rates = item.figures.length > 2 && scan.evidence.additive.length == 0;
    Evidence clues = item.clues.copy();
    clues.add(Signal.AT_BREAK, item.beforeBreak || item.afterLabel);
    clues.add(Signal.BY_GRAND_TOTAL, below);
    clues.add(Signal.AT_EDGE, below && terms.records(terms.size() - 1) == 0);
    clues.add(5, "such rows follow the subtotals", annotates);
    clues.add(3, "it has the key of the rows above", keyed && statistic);
    clues.add(4, "it gives the total above as shares", shares && item.has(Signal.NAMELESS));
    clues.add(3, "the figures are rates, which no total adds up", item.saysTotal() && rates);
    addSize(item, run, scan, clues);
    if (!scan.evidence.isTotal(item.line(), clues)) {
      return null;
    }
    // Only a line that is meant as the sum of its run, and not as a statistic, covers it.
    boolean placed = (scan.down || item.has(Signal.AT_EDGE)) && !clues.has(Signal.BY_GRAND_TOTAL);
    boolean meant = item.saysTotal() || item.has(Signal.LISTED);
    boolean sum = clues.has(Signal.LARGE) || item.has(Signal.SUM_FORMULA) || (placed && meant);
    List<Term> covered = terms.pop(sum && !Wording.isStatistic(item.label()) ? run : 0);
    return item.over(withoutParts(item, covered, scan), clues);
  }

  /** Indented rows that a total exactly leaves out are parts of the rows above them. */
  private static List<Term> withoutParts(Term total, List<Term> run, SubtotalScan scan) {
    int depth = run.isEmpty() ? 0 : (scan.down ? run.get(0) : Items.last(run)).indent();
    Predicate<Term> part = term -> depth > 0 && !term.total && term.indent() > depth;
    List<Term> wholes = Items.filter(run, part.negate());
    double digits = wholes.size() < 2 ? 0 : TermStack.digits(total, wholes, scan.evidence);
    List<Term> parts = digits >= EXACT ? Items.filter(run, part) : List.of();
    String proof = "it is indented, and row " + total.firstRow + " adds up without it";
    parts.forEach(it -> scan.evidence.proven(it, List.of(), proof).forEach(scan.found::add));
    return parts.isEmpty() ? run : wholes;
  }

  /**
   * A line over indented rows that is only nearly their sum, because a part is withheld or each was
   * worked out by itself. The scan must go up.
   */
  static @Nullable Term overIndented(Term item, SubtotalScan scan) {
    TermStack terms = scan.terms;
    int run = terms.indentedRun(item);
    // A label further right may only be the next key under one that is printed once.
    Predicate<Term> under = term -> term.line().labelColumn() == item.line().labelColumn();
    boolean close = run > 1 && terms.miss(item, run) <= TermStack.CLOSE;
    if (!close || !Items.all(terms.latest(run), under)) {
      return null;
    }
    Evidence clues = item.clues.copy().add(Signal.OUTDENTED, true);
    clues.add(6, "it nearly adds up", true);
    return scan.evidence.isTotal(item.line(), clues) ? item.over(terms.pop(run), clues) : null;
  }

  /** The run that the line would total: the one whose sum is nearest, else its own group. */
  private static int nearestRun(Term item, TermStack terms) {
    return IntStream.of(terms.naturalRuns(item))
        .filter(run -> terms.miss(item, run) < ABOUT)
        .reduce((best, run) -> terms.miss(item, run) < terms.miss(item, best) ? run : best)
        .orElse(item.has(Signal.AT_EDGE) ? terms.size() : terms.sinceTotal());
  }

  /** How the line's figures compare with the sum and with the greatest of its run. */
  private static void addSize(Term item, int run, SubtotalScan scan, Evidence clues) {
    long records = scan.terms.records(run);
    double miss = scan.terms.miss(item, run);
    boolean edge = item.has(Signal.AT_EDGE);
    boolean several = records > TermStack.FEW;
    boolean many = records >= TermStack.MANY;
    boolean likely = item.saysTotal() || item.has(Signal.STYLED_ALIKE);
    // Any row is roughly the sum of two or three others.
    boolean loose = many || (likely && several) || item.has(Signal.SAYS_TOTAL_OF);
    boolean about = miss <= (loose ? ABOUT : TermStack.CLOSE) && records >= (likely ? 2 : 3);
    if (!(about || edge || item.isWellMarked())) {
      return;
    }
    List<Term> covered = scan.terms.latest(run);
    Term all = scan.evidence.run(covered);
    DoubleStream ratios =
        item.measures()
            .mapToDouble(at -> item.figures[at] / Math.max(all.greatest[at], -all.least[at]));
    double[] times = ratios.map(Math::abs).filter(Double::isFinite).sorted().toArray();
    double most = times.length == 0 ? 0 : times[times.length * 2 / 3];
    boolean tops = item.saysTotal() && times.length > 2 && several && times[times.length / 4] > 1;
    boolean close = most > 1 && about && miss <= TermStack.CLOSE;
    boolean apart = edge || item.has(Signal.STYLED) || (likely && loose);
    IntPredicate isMean = at -> Math.abs(item.figures[at] / all.sums[at] * records - 1) < 0.005;
    boolean mean = records > 1 && item.isStatistic() && item.measures().anyMatch(isMean);
    boolean bare = records > 0 && item.figures.length == 1 && clues.hasOnly(Signal.SAYS_TOTAL);
    boolean named = item.has(Signal.STARTS_TOTAL) && item.has(Signal.WORDED_ALIKE);
    boolean typical = most <= 1 && several;
    Predicate<Term> twin = it -> !it.total && it.label().equals(item.label());
    clues.add(Signal.LARGE, most > 1 && (about || tops));
    clues.add(2, "it is within a tenth of the sum", close && apart);
    clues.add(3, "it is the mean of the rows above", most <= 1 && mean);
    clues.add(1, "it lies among the records", typical && item.has(Signal.SAYS_STATISTIC));
    clues.add(-2, "it is no greater than a record", most <= 1 && (bare || named));
    clues.add(
        -2, "a record has its name", item.has(Signal.STARTS_TOTAL) && Items.any(covered, twin));
    // In a list sorted by size, the first record may well dwarf the next.
    IntPredicate sorted = at -> scan.terms.at(1).greatest[at] == all.greatest[at];
    item.suspect |= close && edge && many && most >= 3 && item.measures().noneMatch(sorted);
  }
}
