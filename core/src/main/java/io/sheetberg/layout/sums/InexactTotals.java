package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.TermStack.Match;
import io.sheetberg.layout.words.Wording;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the lines whose figures are no sum of their neighbours: differences, counts, averages, and
 * totals that are simply wrong.
 *
 * @param chosen the lines to judge in this sweep
 * @param lastRecord the last row that looks like a record
 */
record InexactTotals(Predicate<Term> chosen, int lastRecord) implements SubtotalScan.Fallback {
  private static final double ABOUT = 0.5;
  private static final int MANY = 10;

  @Override
  public @Nullable Term judge(Term item, SubtotalScan sweep) {
    if (!item.isMarked() || !chosen.test(item)) {
      return null;
    }
    Term difference = sweep.direction() == Direction.DOWN ? asDifference(item, sweep) : null;
    if (difference != null) {
      return difference;
    }
    int run = nearestRun(item, sweep.terms());
    Set<Signal> signals = signals(item, sweep.terms());
    if (sweep.pattern().annotated() && item.isStatistic() && sweep.terms().followsTotal()) {
      signals.add(Signal.BY_SUBTOTAL);
    }
    addSize(item, run, sweep.terms(), signals);
    if (item.saysTotal() && item.figures.length > 2 && sweep.hasOnlyRates()) {
      signals.add(Signal.AMONG_RATES);
    }
    if (!sweep.isTotal(item, signals)) {
      return null;
    }
    return item.over(sweep.terms().pop(isSum(item, signals, sweep.direction()) ? run : 0), signals);
  }

  /** A profit or a balance. It must be labelled as one, or draw on a total. */
  private static @Nullable Term asDifference(Term item, SubtotalScan sweep) {
    TermStack terms = sweep.terms();
    boolean marked = item.isWorded() || item.has(Signal.STYLED) || item.has(Signal.NAMELESS);
    Match match = marked || terms.followsTotal() ? terms.difference(item) : null;
    if (match == null) {
      return null;
    }
    boolean ofTotals = terms.latest(match.terms()).stream().anyMatch(term -> term.total);
    // In a series that changes slowly, any row is nearly its neighbours' sum less one of them.
    if (match.terms() > 2 && !ofTotals && !item.isWorded()) {
      return null;
    }
    boolean expected = ofTotals || (match.terms() == 2 && terms.records(terms.size()) < MANY);
    Set<Signal> signals =
        sweep.signals(item, new Match(match.terms(), match.digits(), match.columns(), expected));
    signals.add(Signal.DIFFERENCE);
    if (match.digits()
            < (ofTotals || (expected && item.isWorded()) ? 1 : SubtotalScan.BEYOND_CHANCE)
        || !sweep.isTotal(item, signals)) {
      return null;
    }
    Term difference = item.over(terms.pop(match.terms()), signals);
    System.arraycopy(difference.figures, 0, difference.sums, 0, difference.sums.length);
    return difference;
  }

  /** The run that the line would total: the one whose sum is nearest, else its own group. */
  private static int nearestRun(Term item, TermStack terms) {
    int[] runs = terms.naturalRuns(item);
    int best = item.has(Signal.AT_EDGE) ? terms.size() : runs[0];
    double least = ABOUT;
    for (int run : runs) {
      double miss = terms.miss(item, run);
      if (miss < least) {
        least = miss;
        best = run;
      }
    }
    return best;
  }

  private Set<Signal> signals(Term item, TermStack terms) {
    Set<Signal> signals = EnumSet.copyOf(item.signals);
    if (item.beforeBreak || item.afterLabel) {
      signals.add(Signal.AT_BREAK);
    }
    if (item.isWellMarked() && counts(item, terms)) {
      signals.add(Signal.COUNTS);
    }
    boolean allCovered = terms.size() > 0 && terms.latest(1).get(0).total;
    if (item.firstRow > lastRecord && (item.isWorded() ? allCovered : terms.followsTotal())) {
      signals.add(Signal.BY_GRAND_TOTAL);
      if (terms.latest(terms.size()).stream()
          .skip(1)
          .allMatch(term -> term.total && term.records == 0)) {
        signals.add(Signal.AT_EDGE);
      }
    }
    return signals;
  }

  private static boolean counts(Term item, TermStack terms) {
    Line line = item.line();
    if (line.count(Kind.FIGURE) != 1) {
      return false;
    }
    double figure = DoubleStream.of(line.figures()).sum();
    return figure >= 5
        && IntStream.of(terms.naturalRuns(item)).anyMatch(run -> terms.records(run) == figure);
  }

  /** How the line's figures compare with the sum and with the greatest of its run. */
  private static void addSize(Term item, int run, TermStack terms, Set<Signal> signals) {
    long records = terms.records(run);
    double miss = terms.miss(item, run);
    boolean likely = item.saysTotal() || item.has(Signal.STYLED_LIKE_OTHERS);
    // Any row is roughly the sum of two or three others.
    boolean loose =
        records >= MANY || (likely && records > TermStack.FEW) || item.has(Signal.SAYS_TOTAL_OF);
    boolean about = miss <= (loose ? ABOUT : TermStack.CLOSE) && records >= (likely ? 2 : 3);
    if (!(about || item.has(Signal.AT_EDGE) || item.isWellMarked())) {
      return;
    }
    Term all = Term.run(item.figures.length);
    terms.latest(run).forEach(all::absorb);
    double[] times = timesGreatest(item, all);
    if (times.length == 0) {
      addSmallness(item, all, signals);
      return;
    }
    double most = times[times.length * 2 / 3];
    boolean tops =
        item.saysTotal()
            && times.length > 2
            && records > TermStack.FEW
            && times[times.length / 4] > 1;
    if (most <= 1) {
      addSmallness(item, all, signals);
    } else if (about || tops) {
      signals.add(Signal.LARGE);
      if (miss <= TermStack.CLOSE
          && (item.has(Signal.AT_EDGE) || item.has(Signal.STYLED) || (likely && loose))) {
        signals.add(Signal.CLOSE);
      }
      if (miss <= TermStack.CLOSE
          && item.has(Signal.AT_EDGE)
          && most >= 3
          && records >= MANY
          && !leads(terms.latest(1).get(0), all)) {
        // In one column, the greatest of some skewed figures is often about the sum of the rest.
        if (item.isWellMarked() || terms.closeColumns(item, run) > 2) {
          signals.add(Signal.DWARFS);
        }
        item.suspect = true;
      }
    }
  }

  /** Figures no greater than a record's suit an average, but not a sum. */
  private static void addSmallness(Term item, Term all, Set<Signal> signals) {
    long records = all.records;
    boolean mean =
        records > 1
            && IntStream.range(0, all.sums.length)
                .anyMatch(
                    measure ->
                        Math.abs(item.figures[measure] * (double) records / all.sums[measure] - 1)
                            < 0.005);
    if (mean && item.isStatistic()) {
      signals.add(Signal.AVERAGES);
    } else if (item.has(Signal.SAYS_STATISTIC) && records > TermStack.FEW) {
      signals.add(Signal.TYPICAL);
    }
    boolean onlyWord =
        records > 0 && item.figures.length == 1 && signals.equals(Set.of(Signal.SAYS_TOTAL));
    if (onlyWord
        || signals.containsAll(Set.of(Signal.OPENS_WITH_TOTAL, Signal.WORDED_LIKE_OTHERS))) {
      signals.add(Signal.SMALL);
    }
  }

  /** In a list sorted by size, the first record may well dwarf the next. */
  private static boolean leads(Term nearest, Term all) {
    return IntStream.range(0, all.greatest.length)
        .anyMatch(measure -> nearest.greatest[measure] == all.greatest[measure]);
  }

  /** How many times its figures are the greatest record's, in rising order. */
  private static double[] timesGreatest(Term item, Term all) {
    return IntStream.range(0, item.figures.length)
        .mapToDouble(
            measure ->
                Math.abs(item.figures[measure])
                    / Math.max(all.greatest[measure], -all.least[measure]))
        .filter(Double::isFinite)
        .sorted()
        .toArray();
  }

  /** Whether the line is meant as the sum of its run, and not as a statistic. */
  private static boolean isSum(Term item, Set<Signal> signals, Direction direction) {
    if (signals.contains(Signal.COUNTS)
        || signals.contains(Signal.MISPLACED_NUMBER)
        || Wording.isStatistic(item.line().label())) {
      return false;
    }
    if (signals.contains(Signal.LARGE) || signals.contains(Signal.SUM_FORMULA)) {
      return true;
    }
    boolean alone = direction == Direction.UP && !item.has(Signal.AT_EDGE);
    return !alone
        && !signals.contains(Signal.BY_GRAND_TOTAL)
        && (item.saysTotal() || signals.contains(Signal.CONTRACT_TOTAL));
  }
}
