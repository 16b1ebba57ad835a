package io.sheetberg.layout.sums;

import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that say by their labels that they restate others, and are no sums of their
 * neighbours: balances, parts of the row above, and trailers. Takes a table's lines in order.
 */
final class RestatedRows {
  private static final int MAX_PARTS = 60;
  private static final int MAX_CHARGES = 20;

  /** The lines that are no records, and yet a total may include, as it may an opening balance. */
  final Set<Line> carried = new HashSet<>();

  private final RowEvidence evidence;
  private final LateFindings late;

  /** The latest line that is worded as a balance, and the sums of the records since. */
  private @Nullable Line balance;

  private Term moves;
  private @Nullable Line above;
  private long records;
  private boolean totalled;
  private int firstSize;
  private long recordsInGroup;

  RestatedRows(RowEvidence evidence, LateFindings late) {
    this.evidence = evidence;
    this.late = late;
    moves = evidence.run(List.of());
  }

  /** Whether the table has shown a balance, so that every label is worth reading. */
  boolean hasBalances() {
    return balance != null;
  }

  void mark(List<Line> lines, boolean last) {
    boolean opening = records == 0;
    carried.clear();
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      Wording wording = line.isPlain() ? Wording.NONE : line.wording();
      if (wording == Wording.PART && above != null && (line.isRecord() || line.opens != null)) {
        markParts(above, Items.between(lines, at, at + MAX_PARTS));
      } else if (line.opens != null) {
        recordsInGroup = 0;
      }
      if (!line.isRecord() || (!line.isPlain() && markBalance(lines, at))) {
        continue;
      }
      boolean closing = last && records > 0 && lines.size() - at <= MAX_CHARGES;
      if (last && at == lines.size() - 1 && above != null && isTrailer(line, above)) {
        late.makeTotal(line, "it closes the table and counts its records");
      } else if (closing && !totalled && (wording.isTotal() || line.size() < firstSize)) {
        markCharges(line, lines.subList(at + 1, lines.size()));
      }
      if ((opening || balance != null) && !wording.isTotal() && !line.equals(balance)) {
        moves.absorb(line, evidence.figures(line));
      }
      firstSize = records++ == 0 ? line.size() : firstSize;
      totalled |= wording.isTotal();
      recordsInGroup =
          above != null && !above.isPlain() && above.saysTotal() ? 1 : recordsInGroup + 1;
      above = line;
    }
  }

  /** {@code next} starts with a line that says "of which". Its peers are indented as it is. */
  private void markParts(Line whole, List<Line> next) {
    // Under a total of nothing else, the parts are the records.
    boolean only = recordsInGroup <= 1 && Wording.suggestsWhole(whole.label());
    if (only || whole.wording() == Wording.PART) {
      return;
    }
    Line first = next.get(0);
    List<Line> rows =
        next.stream().skip(first.isRecord() ? 0 : 1).takeWhile(Line::isRecord).toList();
    Term sum = evidence.run(List.of());
    double[] figures = evidence.figures(whole);
    for (Line row : rows) {
      sum.absorb(evidence.term(row));
      if (sum.records > 1 && figures.length > 0 && isSame(figures[0], sum.sums[0])) {
        late.makeTotal(whole, "the rows below are called its parts, and add up to it");
        above = null;
        return;
      }
    }
    int indent = Math.max(whole.indent() + 1, first.indent());
    rows.stream()
        .takeWhile(row -> row.wording() == Wording.PART || row.indent() >= indent)
        .filter(Line::mayBeSkipped)
        .forEach(row -> row.skip(SkipKind.TOTAL, "it is called a part of row " + whole.number()));
    if (!first.isRecord()) {
      first.open(first.label(), first.number());
    }
  }

  /** Tax, carriage and the like, under the first total of a table, are not among its items. */
  private void markCharges(Line subtotal, List<Line> below) {
    List<Line> rows = Items.filter(below, row -> row.isRecord() && !row.saysTotal());
    boolean said = subtotal.wording() == Wording.TOTAL;
    boolean sums = DoubleStream.of(subtotal.figures()).anyMatch(it -> isAmong(it, moves.sums));
    Predicate<Line> charge = row -> row.holdsText(Phrase.CHARGE::isIn);
    int most = Math.min(3, firstSize - 1);
    Predicate<Line> apart = it -> it.size() <= most && it.labelColumn() == subtotal.labelColumn();
    boolean charged = Items.any(rows, charge);
    boolean labelled = (sums || said) && (charged || Items.any(below, Line::saysTotal));
    boolean bare = sums && charged && apart.test(subtotal) && subtotal.mayBeSkipped();
    Predicate<Line> adjusts = apart.or(charge.and(row -> said)).and(Line::mayBeSkipped);
    boolean invoice = (subtotal.saysTotal() ? labelled : bare) && Items.all(rows, adjusts);
    if (invoice && !Items.any(below, row -> row.opens != null)) {
      rows.forEach(it -> late.makeTotal(it, "it adjusts the subtotal in row " + subtotal.number()));
      carried.addAll(rows);
      if (!subtotal.saysTotal()) {
        late.makeTotal(subtotal, "it adds up the items above a charge");
      }
    }
  }

  private boolean markBalance(List<Line> lines, int at) {
    Line line = lines.get(at);
    int cell = line.first(it -> evidence.records.wording(line, it) == Wording.BALANCE);
    if (cell < 0 || !line.hasFigure() || !line.mayBeSkipped()) {
      return false;
    }
    Line next = at + 1 < lines.size() ? lines.get(at + 1) : null;
    boolean outer = Phrase.OUTER_BALANCE.isIn(line.text(cell));
    boolean closes = next == null || !next.isRecord() || next.gap > 0 || next.saysTotal();
    // Several opening balances in a row are the entries that open the books.
    Predicate<@Nullable Line> twin = it -> it != null && it.isRecord() && it.holdsSame(line, cell);
    boolean alone = !twin.test(above) && !twin.test(next);
    boolean follows = followsOn(evidence.figures(line));
    if (follows && balance != null && balance.isRecord()) {
      late.makeTotal(balance, "it is the balance that the next one starts from");
      carried.add(balance);
    }
    if (follows) {
      late.makeTotal(line, "it is the last balance plus the rows since");
    } else if (outer && alone && (recordsInGroup == 0 || closes)) {
      late.makeTotal(line, "it is an opening or closing balance");
      carried.addAll(closes ? List.of() : List.of(line));
    }
    if (follows || outer || balance == null) {
      balance = line;
      moves = evidence.run(List.of());
    }
    return !line.isRecord();
  }

  /** Whether most of a balance's figures are the last balance's plus the rows since. */
  private boolean followsOn(double[] now) {
    double[] before = balance == null ? new double[now.length] : evidence.figures(balance);
    double[] sums = DoubleStream.of(moves.sums).map(sum -> Double.isNaN(sum) ? 0 : sum).toArray();
    double[] changes = moves.measures().mapToDouble(at -> Math.abs(now[at] - before[at])).toArray();
    long figures = moves.measures().filter(at -> now[at] != 0 && changes[at] >= 0).count();
    // A balance with a column to itself moves by another, or by debits less credits. In a row of
    // many figures, some would agree with another column by chance.
    DoubleStream nets = moves.measures().skip(1).mapToDouble(at -> sums[at] - sums[at - 1]);
    double[] others = DoubleStream.concat(DoubleStream.of(sums), nets).map(Math::abs).toArray();
    IntPredicate own = at -> isSame(changes[at], Math.abs(sums[at]));
    IntPredicate moved = own.or(at -> figures <= 2 && isAmong(changes[at], others));
    IntPredicate follows = moves.records > 0 ? moved : at -> isSame(now[at], before[at]);
    int[] agreed = moves.measures().filter(follows).toArray();
    double digits = IntStream.of(agreed).mapToDouble(at -> Rounding.digits(now[at])).sum();
    boolean known = balance != null && !balance.isRecord();
    boolean telling = known || (digits >= 3 && moves.records > (balance == null ? 1 : 0));
    return telling && agreed.length * 2L >= Math.max(1, figures);
  }

  /** Whether a line has the number of the records, with or without the header, and is no record. */
  private boolean isTrailer(Line line, Line last) {
    RecordProfile usual = evidence.records;
    boolean code = line.size() * 2 <= usual.usual.length && line.text(0).matches("\\p{Lu}+|9+");
    boolean says = code || line.holdsText(Phrase.COUNT::isIn);
    IntStream columns = line.columns().filter(at -> says || usual.isWordy(at) || usual.isDated(at));
    boolean odd = says || !(line.saysTotal() || line.isCodedLike(last));
    DoubleStream counts = columns.mapToDouble(line::figureIn);
    boolean agrees = counts.anyMatch(it -> it >= records && it <= records + 2 && it % 1 == 0);
    return records > 2 && odd && agrees && line.mayBeSkipped();
  }

  private static boolean isAmong(double amount, double[] others) {
    return DoubleStream.of(others).anyMatch(other -> isSame(amount, other));
  }

  /** Whether two amounts agree to the cent, and are not zero. */
  private static boolean isSame(double one, double other) {
    return one != 0 && Math.abs(one - other) < 0.005;
  }
}
