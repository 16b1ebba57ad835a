package io.sheetberg.layout.sums;

import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that say by their labels that they restate others, and are no sums of their
 * neighbours: balances, parts of the row above, and trailers. Takes a table's lines in order.
 */
final class RestatedRows {
  private static final int MAX_PARTS = 60;
  private static final int MAX_CHARGES = 20;
  private static final double HALF_A_CENT = 0.005;

  private final RowEvidence evidence;
  private final LateFindings late;

  /** The latest line that is worded as a balance, and the sums of the records since. */
  private @Nullable Line balance;

  private Term moves;
  private @Nullable Line above;
  private long records;
  private long totals;
  private int firstSize;
  private long recordsInGroup;

  RestatedRows(RowEvidence evidence, LateFindings late) {
    this.evidence = evidence;
    this.late = late;
    moves = Term.run(evidence.records.measures().length);
  }

  /** Whether the table has shown a balance, so that every label is worth reading. */
  boolean hasBalances() {
    return balance != null;
  }

  void mark(List<Line> lines, boolean last) {
    boolean opening = records == 0;
    for (int at = 0; at < lines.size(); at++) {
      Line line = lines.get(at);
      Wording wording = line.isPlain() ? Wording.NONE : line.wording();
      if (wording == Wording.PART && above != null && (line.isRecord() || line.opens() != null)) {
        markParts(above, lines.subList(at, Math.min(lines.size(), at + MAX_PARTS)));
      } else if (line.opens() != null) {
        recordsInGroup = 0;
      }
      if (!line.isRecord() || (!line.isPlain() && markBalance(lines, at))) {
        continue;
      }
      if (last && at == lines.size() - 1 && isTrailer(line)) {
        late.makeTotal(line, "it closes the table and counts its records");
      } else if ((opening || balance != null) && !wording.isTotal() && !line.equals(balance)) {
        moves.absorb(line, evidence.figures(line));
      }
      firstSize = records++ == 0 ? line.size() : firstSize;
      totals += wording.isTotal() ? 1 : 0;
      if (last && totals == 1 && wording.isTotal() && lines.size() - at <= MAX_CHARGES) {
        markCharges(line, lines.subList(at + 1, lines.size()));
      }
      recordsInGroup =
          above != null && !above.isPlain() && above.wording().isTotal() ? 1 : recordsInGroup + 1;
      above = line;
    }
  }

  /** {@code next} starts with a line that says "of which". Its peers are indented as it is. */
  private void markParts(Line whole, List<Line> next) {
    Line first = next.get(0);
    // Under a total of nothing else, the parts are the records.
    if (recordsInGroup <= 1 && Wording.suggestsWhole(whole.label())) {
      return;
    }
    List<Line> rows =
        next.stream().skip(first.isRecord() ? 0 : 1).takeWhile(Line::isRecord).toList();
    Term sum = Term.run(moves.sums.length);
    double[] figures = evidence.figures(whole);
    for (Line row : rows) {
      sum.absorb(row, evidence.figures(row));
      if (sum.records > 1
          && figures.length > 0
          && figures[0] != 0
          && isSame(figures[0], sum.sums[0])) {
        late.makeTotal(whole, "the rows below are called its parts, and add up to it");
        above = null;
        return;
      }
    }
    int indent = Math.max(whole.indent() + 1, first.indent());
    rows.stream()
        .takeWhile(row -> row.wording() == Wording.PART || row.indent() >= indent)
        .filter(evidence::mayBeTotal)
        .forEach(row -> row.skip(SkipKind.TOTAL, "it is called a part of row " + whole.number()));
    if (!first.isRecord()) {
      first.open(first.label(), first.number());
    }
  }

  /** Tax, carriage and the like, under the first total of a table, are not among its items. */
  private void markCharges(Line subtotal, List<Line> below) {
    List<Line> rows =
        below.stream().filter(row -> row.isRecord() && !row.wording().isTotal()).toList();
    Predicate<Line> charge = row -> row.holdsText(Phrase.CHARGE::isIn);
    Predicate<Line> apart =
        row ->
            row.size() <= 3
                && row.size() < firstSize
                && row.labelColumn() == subtotal.labelColumn();
    boolean closed =
        below.stream().anyMatch(row -> row.wording().isTotal()) || rows.stream().anyMatch(charge);
    boolean sums =
        DoubleStream.of(subtotal.figures())
            .anyMatch(figure -> DoubleStream.of(moves.sums).anyMatch(sum -> isSame(sum, figure)));
    if ((sums || subtotal.wording() == Wording.TOTAL)
        && records > 1
        && closed
        && below.stream().noneMatch(row -> row.opens() != null)
        && rows.stream()
            .allMatch(
                apart
                    .or(charge.and(row -> subtotal.wording() == Wording.TOTAL))
                    .and(evidence::mayBeTotal))) {
      rows.forEach(
          row -> row.skip(SkipKind.TOTAL, "it adjusts the subtotal in row " + subtotal.number()));
      rows.forEach(Line::carry);
    }
  }

  private boolean markBalance(List<Line> lines, int at) {
    Line line = lines.get(at);
    int cell =
        line.cells(Kind.TEXT)
            .filter(each -> Wording.of(line.text(each)) == Wording.BALANCE)
            .findFirst()
            .orElse(-1);
    if (cell < 0 || line.count(Kind.FIGURE) == 0 || !evidence.mayBeTotal(line)) {
      return false;
    }
    Line next = at + 1 < lines.size() ? lines.get(at + 1) : null;
    boolean outer = Phrase.OUTER_BALANCE.isIn(line.text(cell));
    boolean closes = next == null || !next.isRecord() || next.gap() > 0 || next.wording().isTotal();
    // Several opening balances in a row are the entries that open the books.
    boolean alone =
        Stream.of(above, next)
            .noneMatch(other -> other != null && other.isRecord() && other.holdsSame(line, cell));
    boolean follows = followsOn(line);
    if (follows && balance != null && balance.isRecord()) {
      late.makeTotal(balance, "it is the balance that the next one starts from");
      balance.carry();
    }
    if (follows) {
      late.makeTotal(line, "it is the last balance plus the rows since");
    } else if (outer && alone && (recordsInGroup == 0 || closes)) {
      late.makeTotal(line, "it is an opening or closing balance");
      if (!closes) {
        line.carry();
      }
    }
    if (follows || outer || balance == null) {
      balance = line;
      moves = Term.run(moves.sums.length);
    }
    return !line.isRecord();
  }

  /** Whether a balance differs from the last by a column's sum, or by debits less credits. */
  private boolean followsOn(Line line) {
    double[] now = evidence.figures(line);
    double[] before = balance == null ? new double[now.length] : evidence.figures(balance);
    double[] sums = DoubleStream.of(moves.sums).map(sum -> Double.isNaN(sum) ? 0 : sum).toArray();
    if (moves.records < (balance == null ? 2 : balance.isRecord() ? 1 : 0)) {
      return false;
    }
    for (int measure = 0; measure < now.length; measure++) {
      double change = Math.abs(now[measure] - before[measure]);
      for (int column = 0;
          column < sums.length && (change > 0 || (moves.records == 0 && now[measure] != 0));
          column++) {
        if (isSame(change, Math.abs(sums[column]))
            || (column > 0 && isSame(change, Math.abs(sums[column] - sums[column - 1])))) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * Whether a line has the number of the records, with or without the header, where none belongs.
   */
  private boolean isTrailer(Line line) {
    RecordProfile usual = evidence.records;
    boolean code = line.size() * 2 <= usual.usual().length && line.text(0).matches("\\p{Lu}+|9+");
    return records > 2
        && !line.wording().isTotal()
        && evidence.mayBeTotal(line)
        && !(above != null && line.isCodedLike(above) && !code)
        && line.cells(Kind.FIGURE)
            .filter(
                cell ->
                    code || usual.isWordy(line.column(cell)) || usual.isDated(line.column(cell)))
            .anyMatch(
                cell ->
                    line.figure(cell) >= records
                        && line.figure(cell) <= records + 2
                        && line.figure(cell) % 1 == 0);
  }

  private static boolean isSame(double one, double other) {
    return Math.abs(one - other) < HALF_A_CENT;
  }
}
