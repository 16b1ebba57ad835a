package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds the columns that add up others, as a quarter does its months.
 *
 * @param sample some of the table's records
 */
record ColumnSums(RecordProfile records, Rounding rounding, List<Line> sample) {
  private static final int MAX_TERMS = 400;
  private static final int MAX_DISTANCE = 40;
  private static final double DIGITS_IF_NAMED = 1;

  /** The same columns, each with those that it adds up. */
  List<TableHead.Column> in(List<TableHead.Column> columns) {
    List<TableHead.Column> plain = new ArrayList<>(columns);
    plain.removeIf(
        column ->
            column.levels().isEmpty()
                || column.number() <= records.stub()
                || (records.isUsed(column.number()) && !records.isMeasure(column.number())));
    List<TableHead.Column> found = new ArrayList<>();
    for (TableHead.Column column : columns) {
      List<Integer> terms = List.of();
      if (records.isMeasure(column.number()) && plain.contains(column)) {
        // Under two levels, "Total / Budget" adds up the other budgets.
        String own = column.levels().get(column.levels().size() - 1);
        terms =
            terms(
                column,
                plain.stream()
                    .filter(other -> other.levels().get(other.levels().size() - 1).equals(own))
                    .toList());
        terms = terms.isEmpty() ? terms(column, plain) : terms;
      }
      if (!terms.isEmpty()) {
        plain.remove(column);
      }
      found.add(new TableHead.Column(column.number(), column.levels(), terms));
    }
    return List.copyOf(found);
  }

  /** Unless its header suggests a sum, a column can only add up those just before it. */
  private List<Integer> terms(TableHead.Column total, List<TableHead.Column> peers) {
    boolean named =
        total.levels().stream()
            .anyMatch(
                level ->
                    Wording.suggestsWhole(level)
                        || Phrase.QUARTER.isIn(level)
                        || Phrase.PERIODS.isIn(level));
    int own = peers.indexOf(total);
    List<Integer> terms = List.of();
    for (int apart = 1; apart <= (named ? MAX_DISTANCE : 1) && terms.isEmpty(); apart++) {
      terms = run(total, Lists.reverse(peers.subList(0, Math.max(0, own - apart + 1))), named);
      if (named && terms.isEmpty()) {
        terms = run(total, peers.subList(Math.min(peers.size(), own + apart), peers.size()), true);
      }
    }
    return terms;
  }

  /** The most of the first {@code others} that add up to the total in nearly every record. */
  private List<Integer> run(TableHead.Column total, List<TableHead.Column> others, boolean named) {
    List<Line> rows =
        sample.stream().filter(line -> Math.abs(line.figureIn(total.number())) > 0).toList();
    double[] sums = new double[rows.size()];
    int best = 0;
    for (int terms = 1; terms <= Math.min(others.size(), MAX_TERMS); terms++) {
      TableHead.Column next = others.get(terms - 1);
      // Of a budget, an outcome and their variance, any one may be worked out from the other two.
      if (next.levels().stream().anyMatch(Phrase.DIFFERENCE::isIn)) {
        break;
      }
      int agreed = 0;
      int beyond = 0;
      double digits = 0;
      for (int at = 0; at < sums.length; at++) {
        double printed = rows.get(at).figureIn(total.number());
        double term = rows.get(at).figureIn(next.number());
        sums[at] += Double.isNaN(term) ? 0 : term;
        boolean agrees = rounding.agreesAcross(rows.get(at), total.number(), sums[at], terms);
        agreed += agrees ? 1 : 0;
        beyond += Math.abs(sums[at]) > 2 * Math.abs(printed) ? 1 : 0;
        digits += agrees && term != printed ? Rounding.digits(printed) : 0;
      }
      boolean repeatsOne =
          terms == 1 && named && Wording.suggestsWhole(String.join(" ", total.levels()));
      if (agreed * 3 >= sums.length * 2
          && agreed > 0
          && (repeatsOne
              || (terms > 1 && digits >= (named ? DIGITS_IF_NAMED : SubtotalScan.BEYOND_CHANCE)))) {
        best = terms;
      } else if (best > 0 || beyond == sums.length) {
        break;
      }
    }
    return others.stream().limit(best).map(TableHead.Column::number).sorted().toList();
  }
}
