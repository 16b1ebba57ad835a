package io.sheetberg.layout.sums;

import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.List;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that say by their labels that they restate others, and are no sums of their
 * neighbours: balances, parts of the row above, and trailers. Takes a table's lines in order.
 */
final class RestatedRows {
  private static final int MAX_PARTS = 60;
  private static final double HALF_A_CENT = 0.005;

  private final RowEvidence evidence;
  private final LateFindings late;

  /** The latest line that is worded as a balance, and the sums of the records since. */
  private @Nullable Line balance;

  private Term moves;
  private @Nullable Line above;
  private long records;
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
      } else if ((opening || balance != null) && !wording.isTotal()) {
        moves.absorb(line, evidence.figures(line));
      }
      records++;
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

  private boolean markBalance(List<Line> lines, int at) {
    Line line = lines.get(at);
    if (!line.holdsText(text -> Wording.of(text) == Wording.BALANCE)
        || line.count(Kind.FIGURE) == 0
        || !evidence.mayBeTotal(line)) {
      return false;
    }
    Line next = at + 1 < lines.size() ? lines.get(at + 1) : null;
    boolean outer =
        isOuterBalance(line)
            && (recordsInGroup == 0
                || next == null
                || !next.isRecord()
                || next.gap() > 0
                || next.wording().isTotal());
    // Several opening balances in a row are the entries that open the books.
    boolean named =
        outer
            && (next == null
                || !next.label().equals(line.label())
                || next.number() > line.number() + 1)
            && (above == null || !above.label().equals(line.label()));
    boolean follows = followsOn(line);
    if (follows && balance != null && balance.isRecord()) {
      late.makeTotal(balance, "it is the balance that the next one starts from");
      balance.carry();
    }
    if (follows || named) {
      late.makeTotal(
          line,
          follows
              ? "it is the last balance plus the rows since"
              : "it is an opening or closing balance");
      if (!follows && recordsInGroup == 0) {
        line.carry();
      }
    }
    if (follows || named || balance == null || isOuterBalance(line)) {
      balance = line;
      moves = Term.run(moves.sums.length);
      return follows || named;
    }
    return false;
  }

  private static boolean isOuterBalance(Line line) {
    return line.holdsText(Phrase.OUTER_BALANCE::isIn);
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
