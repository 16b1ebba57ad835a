package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.layout.Terms.Match;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Judges the lines whose figures are no sum of their neighbours: differences, counts, averages, and
 * totals that are simply wrong.
 */
final class Unproven implements Sweep.Fallback {
  private final int horizon;
  private final int lastRecord;
  private final Set<Signal> proven;

  /**
   * @param horizon the last row with enough rows after it to be judged
   * @param lastRecord the last row that looks like a record
   * @param proven the wordings that several of the table's proven totals have
   */
  Unproven(int horizon, int lastRecord, Set<Signal> proven) {
    this.horizon = horizon;
    this.lastRecord = lastRecord;
    this.proven = proven;
  }

  @Override
  public @Nullable Item judge(Item item, Sweep sweep) {
    Line line = Objects.requireNonNull(item.line);
    if (item.weight() < 2
        || line.number() > horizon
        || item.signals.equals(EnumSet.of(Signal.AT_EDGE))) {
      return null;
    }
    Item total = asDifference(item, sweep);
    if (total == null) {
      int run = nearestRun(item, sweep);
      Set<Signal> signals = signals(item, line, run, sweep);
      if (!sweep.isTotal(item, signals)) {
        return null;
      }
      total = item.over(sweep.terms().pop(isSum(item, line, signals) ? run : 0), signals);
    }
    sweep.terms().push(total);
    return total;
  }

  private static @Nullable Item asDifference(Item item, Sweep sweep) {
    boolean marked =
        item.isWorded()
            || item.signals.contains(Signal.STYLED)
            || item.signals.contains(Signal.NAMELESS);
    Match match = marked ? sweep.terms().difference(item) : null;
    if (match == null) {
      return null;
    }
    boolean ofTotals =
        IntStream.rangeClosed(1, match.terms()).anyMatch(depth -> sweep.terms().at(depth).total);
    Set<Signal> signals = sweep.signals(item, match);
    if (!(ofTotals || (item.isWorded() && match.digits() >= 2))
        || match.digits() < 1
        || !sweep.isTotal(item, signals)) {
      return null;
    }
    signals.add(Signal.DIFFERENCE);
    Item difference = item.over(sweep.terms().pop(match.terms()), signals);
    System.arraycopy(difference.figures, 0, difference.sums, 0, difference.sums.length);
    return difference;
  }

  /** The run that the line would total: the one whose sum is nearest, else its own group. */
  private static int nearestRun(Item item, Sweep sweep) {
    int[] runs = sweep.naturalRuns();
    int best = item.signals.contains(Signal.AT_EDGE) || runs[0] == 0 ? runs[2] : runs[0];
    double least = 0.5;
    for (int run : runs) {
      double miss = miss(item, run, sweep.terms());
      if (miss < least) {
        least = miss;
        best = run;
      }
    }
    return best;
  }

  /** The least share by which a figure misses its column's sum. */
  private static double miss(Item item, int run, Terms terms) {
    double least = Double.POSITIVE_INFINITY;
    for (int measure = 0; measure < item.figures.length; measure++) {
      double miss = Math.abs(1 - terms.sum(run, measure) / item.figures[measure]);
      least = miss < least ? miss : least;
    }
    return least;
  }

  private Set<Signal> signals(Item item, Line line, int run, Sweep sweep) {
    Terms terms = sweep.terms();
    Set<Signal> signals = EnumSet.copyOf(item.signals);
    if (item.beforeBreak || item.afterLabel) {
      signals.add(Signal.AT_BREAK);
    }
    if (item.signals.stream().anyMatch(proven::contains)) {
      signals.add(Signal.LIKE_OTHERS);
    }
    if (counts(line, sweep)) {
      signals.add(Signal.COUNTS);
    }
    if (terms.size() > 0 && terms.at(1).total && line.number() > lastRecord) {
      signals.add(Signal.AFTER_LAST_TOTAL);
    }
    if (isLarge(item, run, terms)) {
      signals.add(Signal.LARGE);
    } else if (item.figures.length == 1
        && terms.size() > 0
        && item.figures[0] < terms.at(1).greatest[0]
        && signals.equals(EnumSet.of(Signal.SAYS_TOTAL))) {
      signals.add(Signal.SMALL);
    }
    return signals;
  }

  private static boolean counts(Line line, Sweep sweep) {
    if (line.count(Kind.FIGURE) != 1) {
      return false;
    }
    double figure =
        IntStream.range(0, line.size())
            .mapToDouble(line::figure)
            .filter(value -> !Double.isNaN(value))
            .sum();
    return figure >= 5
        && IntStream.of(sweep.naturalRuns()).anyMatch(run -> sweep.terms().records(run) == figure);
  }

  private static boolean isLarge(Item item, int run, Terms terms) {
    if (terms.records(run) < (item.saysTotal() ? 2 : 3)) {
      return false;
    }
    Item all = Item.run(item.figures.length);
    List<Item> items = terms.items();
    items.subList(items.size() - run, items.size()).forEach(all::absorb);
    double within = item.saysTotal() || all.records >= 10 ? 0.5 : 0.1;
    return IntStream.range(0, item.figures.length)
        .anyMatch(
            measure ->
                item.figures[measure] > all.greatest[measure]
                    && Math.abs(item.figures[measure] - all.sums[measure])
                        <= within * all.sums[measure]);
  }

  /**
   * Whether the line is meant as the sum of the rows above, and not as a statistic or a heading.
   */
  private static boolean isSum(Item item, Line line, Set<Signal> signals) {
    if (signals.contains(Signal.COUNTS)
        || signals.contains(Signal.MISPLACED_NUMBER)
        || Wording.isStatistic(line.label())) {
      return false;
    }
    if (signals.contains(Signal.LARGE) || signals.contains(Signal.SUM_FORMULA)) {
      return true;
    }
    return !item.afterLabel
        && !signals.contains(Signal.AFTER_LAST_TOTAL)
        && (item.saysTotal() || signals.contains(Signal.CONTRACT_TOTAL));
  }
}
