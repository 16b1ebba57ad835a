package io.sheetberg.layout.sums;

import io.sheetberg.layout.SumNode;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A term that totals are sought over: a line, a run of records folded into their sums, or a total
 * that stands for the terms that it covers. Arrays have a place for each column of numbers.
 */
final class Term {
  /** Null for a folded run. */
  final @Nullable Line line;

  /** What the sheet prints, or the sums where it prints nothing; NaN for no figure. */
  final double[] figures;

  /** What the line itself prints. */
  final double[] printed;

  /** The sums, least and greatest figures of the records within. */
  final double[] sums;

  final double[] least;
  final double[] greatest;
  final Set<Signal> signals;

  /** The rows of the terms that a total covers. */
  List<SumNode.Run> covered = List.of();

  /** Of a total: how unlikely its agreement is by chance, as a power of ten. */
  double digits;

  long records;
  int firstRow;
  int lastRow;
  boolean total;

  /** It is about the sum of all the others, and nothing else says that it is a total. */
  boolean suspect;

  boolean afterLabel;
  boolean afterBreak;
  boolean beforeBreak;

  /** A line that stands for itself. */
  Term(Set<Signal> signals, Line line, double[] figures) {
    this.line = line;
    this.figures = figures;
    this.printed = figures;
    this.sums = figures;
    this.least = figures;
    this.greatest = figures;
    this.signals = signals;
    records = 1;
    firstRow = line.number();
    lastRow = line.number();
  }

  private Term(@Nullable Line line, double[] printed, Set<Signal> signals) {
    int measures = printed.length;
    this.printed = printed;
    this.line = line;
    this.signals = signals;
    sums = blank(measures);
    figures = line == null ? sums : blank(measures);
    least = blank(measures);
    greatest = blank(measures);
    firstRow = Integer.MAX_VALUE;
  }

  static Term run(int measures) {
    return new Term(null, blank(measures), EnumSet.noneOf(Signal.class));
  }

  /** This line as the total of some terms. One that covers none counts for nothing. */
  Term over(List<Term> covered, Set<Signal> evidence) {
    Term whole = new Term(line, printed, evidence);
    whole.total = true;
    covered.forEach(whole::absorb);
    whole.covered = runs(covered);
    whole.span(this);
    for (int measure = 0; measure < figures.length && !covered.isEmpty(); measure++) {
      whole.figures[measure] =
          Double.isNaN(figures[measure]) ? whole.sums[measure] : figures[measure];
    }
    return whole;
  }

  /** Accounts often print a total one column to the right of the figures that it adds. */
  void alignWith(Term above) {
    int own = onlyFigure();
    if (own > 0 && above.onlyFigure() == own - 1 && !above.total) {
      figures[own - 1] = figures[own];
      figures[own] = Double.NaN;
    }
  }

  private int onlyFigure() {
    int[] found =
        IntStream.range(0, figures.length)
            .filter(measure -> !Double.isNaN(figures[measure]))
            .toArray();
    return found.length == 1 ? found[0] : -1;
  }

  void absorb(Term term) {
    absorb(term.sums, term.least, term.greatest);
    records += term.records;
    span(term);
  }

  void absorb(Line record, double[] own) {
    absorb(own, own, own);
    records++;
    firstRow = Math.min(firstRow, record.number());
    lastRow = record.number();
  }

  private void absorb(double[] more, double[] low, double[] high) {
    for (int measure = 0; measure < sums.length; measure++) {
      if (Double.isNaN(sums[measure])) {
        sums[measure] = more[measure];
        least[measure] = low[measure];
        greatest[measure] = high[measure];
      } else if (!Double.isNaN(more[measure])) {
        sums[measure] += more[measure];
        least[measure] = low[measure] < least[measure] ? low[measure] : least[measure];
        greatest[measure] = high[measure] > greatest[measure] ? high[measure] : greatest[measure];
      }
    }
  }

  private void span(Term term) {
    if (term.firstRow < firstRow) {
      firstRow = term.firstRow;
      afterLabel = term.afterLabel;
      afterBreak = term.afterBreak;
    }
    if (term.lastRow > lastRow) {
      lastRow = term.lastRow;
      beforeBreak = term.beforeBreak;
    }
  }

  Line line() {
    return Objects.requireNonNull(line);
  }

  boolean has(Signal signal) {
    return signals.contains(signal);
  }

  /** Whether the term's last row is a total, and not merely a record that one covers. */
  boolean endsInTotal() {
    return total && line().number() == lastRow;
  }

  /** Whether a break comes just before this term, in a sweep's order. */
  boolean startsGroup(Direction direction) {
    return direction == Direction.DOWN ? afterBreak : beforeBreak;
  }

  boolean endsGroup(Direction direction) {
    return startsGroup(direction.opposite());
  }

  /** How many of the line's own signals speak for a total. */
  private long marks() {
    return signals.isEmpty() ? 0 : signals.stream().filter(Signal::isInFavour).count();
  }

  /** Whether anything sets the line apart from the records. */
  boolean isMarked() {
    return marks() > (has(Signal.NO_FIGURES) ? 1 : 0);
  }

  /** Whether the line says that it is a total, or several things set it apart. */
  boolean isWellMarked() {
    boolean says = !Collections.disjoint(signals, Signal.TELLING);
    return !has(Signal.WORDED_AS_RECORD) && (says || marks() > 1);
  }

  /** Whether the line's own signals would make it a total, without any arithmetic. */
  boolean looksLikeTotal() {
    return !signals.isEmpty() && Signal.suffice(signals);
  }

  boolean isWorded() {
    return signals.contains(Signal.SAYS_SUMMARY)
        || signals.contains(Signal.SAYS_STATISTIC)
        || saysTotal();
  }

  /** Whether the label names a count, an average or a share. */
  boolean isStatistic() {
    return isWorded() && Wording.isStatistic(line().label());
  }

  boolean saysTotal() {
    return signals.contains(Signal.SAYS_TOTAL)
        || signals.contains(Signal.SAYS_TOTAL_OF)
        || signals.contains(Signal.OPENS_WITH_TOTAL);
  }

  private static double[] blank(int measures) {
    double[] figures = new double[measures];
    Arrays.fill(figures, Double.NaN);
    return figures;
  }

  private static List<SumNode.Run> runs(List<Term> terms) {
    List<SumNode.Run> runs = new ArrayList<>();
    boolean joins = false;
    for (Term term :
        terms.stream().sorted(Comparator.comparingInt(each -> each.firstRow)).toList()) {
      int first = term.total ? term.line().number() : term.firstRow;
      if (joins && !term.total && runs.get(runs.size() - 1).last() + 1 == first) {
        first = runs.remove(runs.size() - 1).first();
      }
      runs.add(new SumNode.Run(first, term.total ? first : term.lastRow));
      joins = !term.total;
    }
    return List.copyOf(runs);
  }
}
