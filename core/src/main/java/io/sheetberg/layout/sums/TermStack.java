package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Items;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;

/**
 * A stack of the terms met so far, with running sums, that tells which run of the latest a line's
 * figures are the sum of. Terms may be met from the top of the table or from its foot.
 */
final class TermStack {
  /** The share by which a figure may miss a sum and still be close to it. */
  static final double CLOSE = 0.1;

  static final int FEW = 4;
  static final int MANY = 10;

  private static final int MAX_SEARCHED_COLUMNS = 16;
  private static final int MAX_DEPTH = 10_000;
  private static final int MAX_INDENTED = 200;
  private static final int MAX_SIGNED_DEPTH = 24;
  private static final double NEAR = 0.01;
  private static final double MAX_COLUMN_DIGITS = 5;

  private final Rounding rounding;
  private final boolean down;
  private final boolean coded;
  private final int measures;
  private final List<Term> items = new ArrayList<>();
  private final double[] sums;
  private final int[] nonZero;
  private final long[] records;
  private final boolean[] signed;

  /** For each height of the stack, that after the latest total and before the latest break. */
  private final int[] lastTotal;

  private final int[] lastBreak;

  /**
   * A line's agreement with the latest terms.
   *
   * @param digits how unlikely it is by chance, as a power of ten
   * @param columns how many agree
   * @param natural whether the layout marks the run out
   */
  record Match(int terms, double digits, int columns, boolean natural) {
    static final Match NONE = new Match(0, Double.NaN, 0, false);

    /** The better of two. */
    Match or(Match other) {
      boolean better = other.columns == columns ? other.digits > digits : other.columns > columns;
      return better ? other : this;
    }
  }

  TermStack(RowEvidence evidence, boolean down, int capacity) {
    this.down = down;
    rounding = evidence.rounding;
    measures = evidence.records.measures.length;
    coded = measures > 1 && !evidence.records.isAmount(evidence.records.measures[0]);
    lastTotal = new int[capacity + 1];
    lastBreak = new int[capacity + 1];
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
    return new int[] {sinceTotal(), size() - lastBreak[size()], indentedRun(item), size()};
  }

  int sinceTotal() {
    return size() - lastTotal[size()];
  }

  int indentedRun(Term item) {
    int indent = item.indent();
    int terms = 0;
    while (terms < Math.min(size(), MAX_INDENTED) && at(terms + 1).indent() > indent) {
      terms++;
    }
    return terms;
  }

  int size() {
    return items.size();
  }

  /** The latest term is at depth 1. */
  Term at(int depth) {
    return items.get(items.size() - depth);
  }

  void push(Term item) {
    int top = size();
    int from = top * measures;
    for (int measure = 0; measure < measures; measure++) {
      double figure = Double.isNaN(item.figures[measure]) ? 0 : item.figures[measure];
      int parts = figure == 0 ? 0 : item.line == null ? (int) Math.min(item.records, 1000) : 1;
      sums[from + measures + measure] = sums[from + measure] + figure;
      nonZero[from + measures + measure] = nonZero[from + measure] + parts;
      signed[measure] |= figure < 0;
    }
    records[top + 1] = records[top] + item.records;
    lastTotal[top + 1] = item.total || item.isWellMarked() ? top + 1 : lastTotal[top];
    lastBreak[top + 1] = (down ? item.afterBreak : item.beforeBreak) ? top : lastBreak[top];
    items.add(item);
  }

  List<Term> pop(int terms) {
    List<Term> popped = List.copyOf(latest(terms));
    latest(terms).clear();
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
    DoubleStream all = item.measures().mapToDouble(at -> item.figures[at] / sum(terms, at) - 1);
    double[] misses = all.map(Math::abs).filter(Double::isFinite).sorted().toArray();
    int better = misses.length / (records(terms) > FEW ? 4 : 2);
    return misses.length == 0 ? Double.POSITIVE_INFINITY : misses[better];
  }

  /** In how many columns that are no copies a line is close to the sum. */
  long closeColumns(Term item, int terms) {
    IntPredicate close = at -> Math.abs(item.figures[at] / sum(terms, at) - 1) <= CLOSE;
    return item.measures().filter(close).mapToDouble(at -> item.figures[at]).distinct().count();
  }

  /**
   * The best agreement with a run of {@code least} to {@code most} terms.
   *
   * @param marked whether a near miss also counts, for the runs that the layout marks out
   */
  Match match(Term item, int least, int most, boolean marked) {
    Match best = Match.NONE;
    for (int terms : marked ? naturalRuns(item) : new int[0]) {
      best = terms >= least && terms <= most ? best.or(agreement(item, terms, 0, true)) : best;
    }
    int searched = Math.min(measures, MAX_SEARCHED_COLUMNS);
    for (int at = 0, tried = 0; at < searched; at++) {
      int terms = search(item, at * (measures - 1) / Math.max(1, searched - 1), least, most);
      if (terms > 0 && terms != tried) {
        best = best.or(agreement(item, terms, 0, false));
        tried = terms;
      }
    }
    return best;
  }

  /** The run whose sum in one column is nearest to the line's figure, if close enough; or 0. */
  private int search(Term item, int measure, int least, int most) {
    double figure = item.figures[measure];
    if (Double.isNaN(figure) || figure == 0) {
      return 0;
    }
    boolean likely = item.isWorded() || item.has(Signal.NAMELESS) || item.isWellMarked();
    int depth = Math.min(most, signed[measure] && !likely ? MAX_SIGNED_DEPTH : MAX_DEPTH);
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
    boolean near =
        found > 0 && nearest <= rounding.allowance(item.line(), measure, figure, records(found));
    return near ? found : 0;
  }

  /** The digits of a line's agreement with all of some terms, or NaN if there is none. */
  static double digits(Term total, List<Term> terms, RowEvidence evidence) {
    TermStack stack = new TermStack(evidence, true, terms.size());
    terms.forEach(stack::push);
    return stack.agreement(total, terms.size(), 0, true).digits();
  }

  /** The agreement with the latest few terms when some are subtracted, as in a profit. */
  Match difference(Term item) {
    Match best = Match.NONE;
    for (int terms = 2;
        terms <= Math.min(size(), item.isWorded() ? MAX_SIGNED_DEPTH : FEW);
        terms++) {
      // Of a few terms any may be subtracted. Of more, the costs follow the income.
      for (int minus = 1; minus < (1 << terms) - 1; minus += terms > FEW ? minus + 1 : 1) {
        best = best.or(agreement(item, terms, minus, false));
      }
    }
    return best;
  }

  /** The sum of the latest terms, less those whose bits are set in {@code minus}. */
  private double signedSum(int terms, int minus, int measure) {
    double sum = sum(terms, measure);
    for (int depth = 0; minus >> depth > 0; depth++) {
      sum -= (minus >> depth & 1) * 2 * (sum(depth + 1, measure) - sum(depth, measure));
    }
    return sum;
  }

  /** Gathers the evidence of exactly so many of the latest terms, column by column. */
  private Match agreement(Term item, int terms, int minus, boolean natural) {
    List<Double> shares = new ArrayList<>();
    double digits = 0;
    double nearDigits = 0;
    int agreed = 0;
    int near = 0;
    int differed = 0;
    for (int measure = 0; measure < measures; measure++) {
      double figure = item.figures[measure];
      double size = Math.abs(figure);
      double miss = Math.abs(figure - signedSum(terms, minus, measure));
      int top = size() * measures + measure;
      int parts = nonZero[top] - nonZero[top - terms * measures];
      boolean close = miss <= size * NEAR;
      // Ranks and identifiers may add up, but prove nothing.
      boolean code = close && measure == 0 && coded;
      boolean repeat = close && miss > 0 && parts > 1 && isRepeat(terms, measure, figure);
      if (Double.isNaN(figure) || (figure == 0 && parts == 0) || code || repeat) {
        continue;
      }
      if (miss <= rounding.allowance(item.line(), measure, figure, records(terms))) {
        agreed++;
        if (size > 0 && (isOneRow(terms) || (parts > 1 && isIndependent(item, measure, shares)))) {
          // A free search tries many runs, so a hit is as rare as a step is small beside one term.
          double step = Math.max(2 * miss, Math.max(rounding.unit(measure), size * 1e-9));
          double odds =
              Math.min(Math.log10(size / (natural ? 1 : parts) / step), MAX_COLUMN_DIGITS);
          digits += Math.max(0, Math.min(odds, Rounding.digits(figure)));
        }
      } else if (!close) {
        differed++;
      } else if (natural && parts > 2) {
        agreed++;
        near++;
        double odds = Math.min(Math.log10(size / (2 * miss)), 3.5);
        nearDigits += measure > 0 && item.figures[measure - 1] == figure ? 0 : odds;
      }
    }
    double net = digits + Math.min(nearDigits, 5) - differed / 4.0;
    boolean outweighs = agreed >= differed || net >= (natural || agreed > 1 ? 2 : 3);
    boolean most = isOneRow(terms) ? agreed > 2 * differed : outweighs;
    // Near misses alone come about by chance too often to outvote a column that differs.
    boolean firm = agreed > Math.min(near, differed);
    return most && firm ? new Match(terms, net, agreed, natural) : Match.NONE;
  }

  /** A figure that equals one term, beside which the rest are tiny, only repeats it. */
  private boolean isRepeat(int terms, int measure, double figure) {
    return Items.any(latest(terms), term -> term.line != null && term.figures[measure] == figure);
  }

  /** A column in proportion to another, as tax is to an amount, is no further evidence. */
  private boolean isIndependent(Term item, int measure, List<Double> shares) {
    double figure = item.figures[measure];
    double share = (at(1).line == null ? at(1).greatest[measure] : sum(1, measure)) / figure;
    double step = Math.max(2 * rounding.unit(measure) / Math.abs(figure), 1e-9);
    int left = Math.max(0, measure - 1);
    boolean copy = measure > 0 && item.figures[left] == figure && sum(1, left) == sum(1, measure);
    boolean alike = share != 0 && Items.any(shares, other -> Math.abs(other - share) <= step);
    return !copy && !alike && shares.add(share);
  }
}
