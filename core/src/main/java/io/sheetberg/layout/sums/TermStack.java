package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stack of the terms met so far, with running sums, that tells which run of the latest a line's
 * figures are the sum of. Terms may be met from the top of the table or from its foot.
 */
final class TermStack {
  /** The share by which a figure may miss a sum and still be close to it. */
  static final double CLOSE = 0.1;

  static final int FEW = 4;

  private static final int MAX_SEARCHED_COLUMNS = 16;
  private static final int MAX_DEPTH = 10_000;
  private static final int MAX_INDENTED = 200;
  private static final int MAX_SIGNED_DEPTH = 24;
  private static final int MAX_DIFFERENCE_TERMS = 4;
  private static final double NEAR = 0.01;
  private static final double MAX_COLUMN_DIGITS = 5;

  private final Rounding rounding;
  private final Direction direction;
  private final int measures;
  private final List<Term> items = new ArrayList<>();
  private final double[] sums;
  private final int[] nonZero;
  private final long[] records;
  private final boolean[] signed;

  /**
   * For each height of the stack, the height after the latest total and before the latest break.
   */
  private final int[] lastTotal;

  private final int[] lastBreak;

  /**
   * A line's agreement with the latest terms.
   *
   * @param digits how unlikely it is by chance, as a power of ten
   * @param columns how many agree
   * @param natural whether the layout marks the run out
   */
  record Match(int terms, double digits, int columns, boolean natural) {}

  TermStack(Rounding rounding, Direction direction, int measures, int capacity) {
    this.direction = direction;
    lastTotal = new int[capacity + 1];
    lastBreak = new int[capacity + 1];
    this.rounding = rounding;
    this.measures = measures;
    sums = new double[(capacity + 1) * measures];
    nonZero = new int[sums.length];
    records = new long[capacity + 1];
    signed = new boolean[measures];
  }

  List<Term> latest(int terms) {
    return items.subList(size() - terms, size());
  }

  /** Whether so many of the latest terms are one row, and no folded run of records. */
  boolean isOneRow(int terms) {
    return terms == 1 && (size() == 0 || at(1).line != null || at(1).records == 1);
  }

  boolean followsTotal() {
    return size() > 0 && at(1).endsInTotal();
  }

  /** The runs that the layout marks out: a group, the rows since a break, those indented, all. */
  int[] naturalRuns(Term item) {
    return new int[] {
      size() - lastTotal[size()], size() - lastBreak[size()], indentedRun(item), size()
    };
  }

  int indentedRun(Term item) {
    int indent = item.line().indent();
    int terms = 0;
    while (terms < Math.min(size(), MAX_INDENTED)
        && at(terms + 1).line != null
        && at(terms + 1).line().indent() > indent) {
      terms++;
    }
    return terms;
  }

  int size() {
    return items.size();
  }

  /** The latest term is at depth 1. */
  private Term at(int depth) {
    return items.get(items.size() - depth);
  }

  void push(Term item) {
    int from = items.size() * measures;
    for (int measure = 0; measure < measures; measure++) {
      double figure = Double.isNaN(item.figures[measure]) ? 0 : item.figures[measure];
      sums[from + measures + measure] = sums[from + measure] + figure;
      nonZero[from + measures + measure] =
          nonZero[from + measure]
              + (figure == 0 ? 0 : item.line == null ? (int) Math.min(item.records, 1000) : 1);
      signed[measure] |= figure < 0;
    }
    records[items.size() + 1] = records[items.size()] + item.records;
    boolean total = item.total || item.isWellMarked();
    lastTotal[size() + 1] = total ? size() + 1 : lastTotal[size()];
    lastBreak[size() + 1] = item.startsGroup(direction) ? size() : lastBreak[size()];
    items.add(item);
  }

  List<Term> pop(int terms) {
    List<Term> latest = latest(terms);
    List<Term> popped = List.copyOf(latest);
    latest.clear();
    return popped;
  }

  double sum(int terms, int measure) {
    return sums[size() * measures + measure] - sums[(size() - terms) * measures + measure];
  }

  long records(int terms) {
    return records[size()] - records[size() - terms];
  }

  /** The share by which a line's figures miss their columns' sums, in the better columns. */
  double miss(Term item, int terms) {
    double[] misses =
        IntStream.range(0, measures)
            .mapToDouble(measure -> Math.abs(item.figures[measure] / sum(terms, measure) - 1))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    return misses.length == 0
        ? Double.POSITIVE_INFINITY
        : misses[misses.length / (records(terms) > FEW ? 4 : 2)];
  }

  /** How many different figures of a line are close to their columns' sums. */
  long closeColumns(Term item, int terms) {
    return IntStream.range(0, measures)
        .filter(measure -> Math.abs(item.figures[measure] / sum(terms, measure) - 1) <= CLOSE)
        .mapToDouble(measure -> item.figures[measure])
        .distinct()
        .count();
  }

  private int nonZero(int terms, int measure) {
    return nonZero[size() * measures + measure] - nonZero[(size() - terms) * measures + measure];
  }

  /**
   * The best agreement with a run of {@code least} to {@code most} terms.
   *
   * @param natural runs that the layout marks out, for which a near miss also counts
   */
  @Nullable Match match(Term item, int least, int most, int[] natural) {
    Match best = null;
    for (int terms : natural) {
      if (terms >= least && terms <= most) {
        best = better(best, agreement(item, terms, true));
      }
    }
    TreeSet<Integer> found = null;
    for (int measure = 0; measure < Math.min(measures, MAX_SEARCHED_COLUMNS); measure++) {
      int terms = search(item, spread(measure), least, most);
      if (terms > 0) {
        found = found == null ? new TreeSet<>() : found;
        if (found.add(terms)) {
          best = better(best, agreement(item, terms, false));
        }
      }
    }
    return best;
  }

  private int spread(int searched) {
    return measures <= MAX_SEARCHED_COLUMNS
        ? searched
        : searched * (measures - 1) / (MAX_SEARCHED_COLUMNS - 1);
  }

  /** The run whose sum in one column is nearest to the line's figure, if close enough; or 0. */
  private int search(Term item, int measure, int least, int most) {
    double figure = item.figures[measure];
    if (Double.isNaN(figure) || figure == 0) {
      return 0;
    }
    int depth =
        Math.min(
            most,
            signed[measure]
                    && !item.isWorded()
                    && !item.has(Signal.NAMELESS)
                    && !item.isWellMarked()
                ? MAX_SIGNED_DEPTH
                : MAX_DEPTH);
    double nearest = Math.abs(figure) * NEAR;
    int found = 0;
    for (int terms = least; terms <= depth; terms++) {
      double excess = sum(terms, measure) - figure;
      if (Math.abs(excess) <= nearest) {
        nearest = Math.abs(excess);
        found = terms;
      } else if (excess > 0 && !signed[measure]) {
        break;
      }
    }
    Line line = item.line();
    return found > 0 && nearest <= rounding.allowance(line, measure, figure, records(found))
        ? found
        : 0;
  }

  private static @Nullable Match better(@Nullable Match best, @Nullable Match other) {
    if (best == null || other == null) {
      return best == null ? other : best;
    }
    boolean more =
        other.columns() != best.columns()
            ? other.columns() > best.columns()
            : other.digits() > best.digits();
    return more ? other : best;
  }

  /** The agreement with all of some terms. */
  static @Nullable Match agreement(Term total, List<Term> terms, Rounding rounding) {
    TermStack stack = new TermStack(rounding, Direction.DOWN, total.figures.length, terms.size());
    terms.forEach(stack::push);
    return stack.agreement(total, terms.size(), true);
  }

  /** The agreement with exactly so many of the latest terms. */
  @Nullable Match agreement(Term item, int terms, boolean natural) {
    Agreement agreement = new Agreement(item, terms, natural);
    for (int measure = 0; measure < measures; measure++) {
      agreement.compare(measure, sum(terms, measure), nonZero(terms, measure));
    }
    return agreement.match();
  }

  /** The agreement with the latest few terms when some are subtracted, as in a profit. */
  @Nullable Match difference(Term item) {
    Match best = null;
    for (int terms = 2; terms <= Math.min(size(), MAX_DIFFERENCE_TERMS); terms++) {
      for (int minus = 1; minus < (1 << terms) - 1; minus++) {
        Agreement agreement = new Agreement(item, terms, false);
        for (int measure = 0; measure < measures; measure++) {
          agreement.compare(measure, signedSum(terms, minus, measure), nonZero(terms, measure));
        }
        best = better(best, agreement.match());
      }
    }
    return best;
  }

  private double signedSum(int terms, int minus, int measure) {
    double sum = 0;
    for (int depth = 1; depth <= terms; depth++) {
      double figure = sum(depth, measure) - sum(depth - 1, measure);
      sum += (minus >> (depth - 1) & 1) == 1 ? -figure : figure;
    }
    return sum;
  }

  /** Gathers the evidence of one run, column by column. */
  private final class Agreement {
    private final Term item;
    private final int terms;
    private final boolean natural;
    private final List<Double> shares = new ArrayList<>();
    private double digits;
    private double nearDigits;
    private int agreed;
    private int near;
    private int differed;

    Agreement(Term item, int terms, boolean natural) {
      this.item = item;
      this.terms = terms;
      this.natural = natural;
    }

    void compare(int measure, double sum, int parts) {
      double figure = item.figures[measure];
      if (Double.isNaN(figure) || (figure == 0 && parts == 0)) {
        return;
      }
      double size = Math.abs(figure);
      double miss = Math.abs(figure - sum);
      if (miss > 0 && miss <= size * NEAR && parts > 1 && isRepeat(measure, figure)) {
        return;
      }
      if (miss <= rounding.allowance(item.line(), measure, figure, records(terms))) {
        agreed++;
        if (size > 0 && (isOneRow(terms) || (parts > 1 && isIndependent(measure, figure)))) {
          // A free search tries many runs, so a hit is as rare as a step is small beside one term.
          double odds =
              size
                  / (natural ? 1 : parts)
                  / Math.max(2 * miss, Math.max(rounding.unit(measure), size * 1e-9));
          digits +=
              Math.max(
                  0,
                  Math.min(Math.log10(odds), Math.min(MAX_COLUMN_DIGITS, Rounding.digits(figure))));
        }
      } else if (miss > size * NEAR) {
        differed++;
      } else if (natural && parts > 2) {
        agreed++;
        near++;
        nearDigits += Math.min(Math.log10(size / (2 * miss)), 3.5);
      }
    }

    /** A figure that equals one term, beside which the rest are tiny, only repeats it. */
    private boolean isRepeat(int measure, double figure) {
      return latest(terms).stream()
          .anyMatch(term -> term.line != null && term.figures[measure] == figure);
    }

    /** A column in proportion to another, as tax is to an amount, is no further evidence. */
    private boolean isIndependent(int measure, double figure) {
      double share = (at(1).line == null ? at(1).greatest[measure] : sum(1, measure)) / figure;
      double step = Math.max(2 * rounding.unit(measure) / Math.abs(figure), 1e-9);
      boolean copy =
          measure > 0
              && item.figures[measure - 1] == figure
              && sum(1, measure - 1) == sum(1, measure);
      if (copy
          || (share != 0 && shares.stream().anyMatch(other -> Math.abs(other - share) <= step))) {
        return false;
      }
      shares.add(share);
      return true;
    }

    @Nullable Match match() {
      double net = digits + Math.min(nearDigits, 5) - differed / 4.0;
      boolean most =
          isOneRow(terms)
              ? agreed > 2 * differed
              : agreed >= differed || net >= (natural || agreed > 1 ? 2 : 3);
      // Near misses alone come about by chance too often to outvote a column that differs.
      boolean firm = agreed > near || agreed > differed;
      return firm && most ? new Match(terms, net, agreed, natural) : null;
    }
  }
}
