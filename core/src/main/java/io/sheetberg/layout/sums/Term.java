package io.sheetberg.layout.sums;

import io.sheetberg.layout.SumNode;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Evidence.Clue;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A term that totals are sought over: a line, a run of records folded into their sums, or a total
 * that stands for the terms that it covers. Arrays have a place for each column of numbers.
 */
final class Term {
  /** Null for a folded run. */
  final @Nullable Line line;

  /** What the line itself prints; NaN for no figure. */
  final double[] printed;

  /** The same, or the sums where it prints nothing. */
  final double[] figures;

  /** The sums, least and greatest figures of the records within. */
  final double[] sums;

  final double[] least;
  final double[] greatest;
  final Evidence clues;

  /** The rows of the terms that a total covers. */
  List<SumNode.Run> covered = List.of();

  /** Of a total: how unlikely its agreement is by chance, as a power of ten. */
  double digits;

  /** It is about the sum of all the others, and nothing else says that it is a total. */
  boolean suspect;

  long records;
  int firstRow = Integer.MAX_VALUE;
  int lastRow;
  boolean total;
  boolean afterLabel;
  boolean afterBreak;
  boolean beforeBreak;

  /** A line that stands for itself. */
  Term(Line line, double[] own) {
    this.line = line;
    printed = figures = sums = least = greatest = own;
    clues = new Evidence();
    records = 1;
    firstRow = lastRow = line.number();
  }

  /** A total, or with no line a run, that has absorbed nothing yet. */
  Term(@Nullable Line line, double[] printed, Evidence clues) {
    this.line = line;
    this.printed = printed;
    this.clues = clues;
    sums = blank(printed.length);
    figures = line == null ? sums : sums.clone();
    least = sums.clone();
    greatest = sums.clone();
  }

  static double[] blank(int measures) {
    double[] figures = new double[measures];
    Arrays.fill(figures, Double.NaN);
    return figures;
  }

  /** This line as the total of some terms. One that covers none counts for nothing. */
  Term over(List<Term> terms, Evidence evidence) {
    Term whole = new Term(line, printed, evidence);
    whole.total = true;
    terms.forEach(whole::absorb);
    whole.covered = runs(terms);
    whole.span(this);
    if (!terms.isEmpty()) {
      Arrays.setAll(whole.figures, at -> Double.isNaN(figures[at]) ? whole.sums[at] : figures[at]);
    }
    return whole;
  }

  /** Accounts often print a total one column to the right of the figures that it adds. */
  void alignWith(Term above) {
    int own = saysTotal() || has(Signal.NAMELESS) ? onlyFigure() : -1;
    if (own > 0 && above.onlyFigure() == own - 1 && !above.total) {
      figures[own - 1] = figures[own];
      figures[own] = Double.NaN;
    }
  }

  private int onlyFigure() {
    int[] found = measures().filter(at -> !Double.isNaN(figures[at])).toArray();
    return found.length == 1 ? found[0] : -1;
  }

  IntStream measures() {
    return IntStream.range(0, figures.length);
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
    for (int at = 0; at < sums.length; at++) {
      boolean first = Double.isNaN(sums[at]);
      sums[at] = first ? more[at] : Double.isNaN(more[at]) ? sums[at] : sums[at] + more[at];
      least[at] = first || low[at] < least[at] ? low[at] : least[at];
      greatest[at] = first || high[at] > greatest[at] ? high[at] : greatest[at];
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

  /** A folded run is not indented under anything. */
  int indent() {
    return line == null ? 0 : line.indent();
  }

  /** Empty for a folded run. */
  String label() {
    return line == null ? "" : line.label();
  }

  boolean has(Clue signal) {
    return clues.has(signal);
  }

  boolean hasAny(Clue... signals) {
    return clues.inFavour() > 0 && Items.any(List.of(signals), this::has);
  }

  /** Whether the term's last row is a total, and not merely a record that one covers. */
  boolean endsInTotal() {
    return total && line().number() == lastRow;
  }

  /** Whether anything sets the line apart from the records. */
  boolean isMarked() {
    return clues.inFavour() > (has(Signal.NO_FIGURES) ? 1 : 0);
  }

  /** Whether the line says that it is a total, or several things set it apart. */
  boolean isWellMarked() {
    boolean says = hasAny(Signal.SAYS_TOTAL, Signal.SAYS_TOTAL_OF, Signal.SAYS_STATISTIC);
    return !has(Signal.IDLE_WORDS) && (says || looksLikeTotal() || clues.inFavour() > 1);
  }

  /** Whether the line's own clues would make it a total, without any arithmetic. */
  boolean looksLikeTotal() {
    return clues.score() >= Signal.ENOUGH;
  }

  boolean isWorded() {
    return has(Signal.SAYS_SUMMARY) || has(Signal.SAYS_STATISTIC) || saysTotal();
  }

  /** Whether the label names a count, an average or a share. */
  boolean isStatistic() {
    return isWorded() && Wording.isStatistic(label());
  }

  /** Whether the line has several figures, and none is more than a whole. */
  boolean isFractions() {
    return printed.length > 1 && DoubleStream.of(printed).noneMatch(it -> Math.abs(it) > 1);
  }

  boolean saysTotal() {
    return has(Signal.SAYS_TOTAL) || has(Signal.SAYS_TOTAL_OF) || has(Signal.STARTS_TOTAL);
  }

  private static List<SumNode.Run> runs(List<Term> terms) {
    List<SumNode.Run> runs = new ArrayList<>();
    int next = -1;
    for (Term term : terms.stream().sorted(Comparator.comparingInt(it -> it.firstRow)).toList()) {
      int first = term.total ? term.line().number() : term.firstRow;
      first = first == next && !term.total ? runs.remove(runs.size() - 1).first() : first;
      runs.add(new SumNode.Run(first, term.total ? first : term.lastRow));
      next = term.total ? -1 : term.lastRow + 1;
    }
    return List.copyOf(runs);
  }
}
