package io.sheetberg.layout.sums;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sheetberg.layout.TableHead;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Finds the columns that add up others, as a quarter does its months. */
public final class ColumnSums {
  private static final int SAMPLE = 30;
  private static final int MAX_TERMS = 400;
  private static final int MAX_DISTANCE = 40;

  private final RowEvidence evidence;
  private final List<Line> sample;
  private final BitSet differences = new BitSet();

  public ColumnSums(RowEvidence evidence, List<Line> lines) {
    this.evidence = evidence;
    sample = lines.stream().filter(Line::isRecord).limit(SAMPLE).toList();
  }

  /** Some columns of the sheet, each with its header and those that it adds up. */
  public List<TableHead.Column> in(List<Integer> columns) {
    RecordProfile records = evidence.records;
    Map<Integer, List<String>> levels = new HashMap<>();
    columns.forEach(column -> levels.put(column, evidence.header.levels(column)));
    levels.forEach(
        (at, texts) -> differences.set(at, Iterables.any(texts, Phrase.DIFFERENCE::isIn)));
    Function<Integer, String> lowest =
        at -> Iterables.getLast(levels.getOrDefault(at, List.of()), "");
    List<Integer> plain = new ArrayList<>(Items.filter(columns, at -> at > records.stub()));
    plain.removeIf(
        at -> lowest.apply(at).isEmpty() || (records.isUsed(at) && !records.isMeasure(at)));
    List<TableHead.Column> found = new ArrayList<>();
    for (Integer column : columns) {
      List<String> texts = levels.getOrDefault(column, List.of());
      List<Integer> terms = List.of();
      if (records.isMeasure(column) && plain.contains(column)) {
        // Under two levels, "Total / Budget" adds up the other budgets.
        terms =
            terms(
                column,
                texts,
                Items.filter(plain, at -> lowest.apply(at).equals(lowest.apply(column))));
        terms = terms.isEmpty() ? terms(column, texts, plain) : terms;
      }
      plain.removeAll(terms.isEmpty() ? List.of() : List.of(column));
      found.add(new TableHead.Column(column, texts, terms));
    }
    return List.copyOf(found);
  }

  /** Unless its header suggests a sum, a column can only add up those just before it. */
  private List<Integer> terms(int total, List<String> levels, List<Integer> peers) {
    boolean whole = Iterables.any(levels, Wording::suggestsWhole);
    boolean named =
        whole || Iterables.any(levels, it -> Phrase.QUARTER.isIn(it) || Phrase.PERIODS.isIn(it));
    List<Line> rows = Items.filter(sample, line -> Math.abs(line.figureIn(total)) > 0);
    int own = peers.indexOf(total);
    double needed = named ? 1 : SubtotalScan.BEYOND_CHANCE;
    List<Integer> terms = List.of();
    for (int apart = 1; apart <= (named ? MAX_DISTANCE : 1) && terms.isEmpty(); apart++) {
      List<Integer> after = Items.between(peers, own + apart, named ? peers.size() : 0);
      terms =
          run(
              total,
              rows,
              Lists.reverse(Items.between(peers, 0, own - apart + 1)),
              whole ? 1 : 2,
              needed);
      terms = terms.isEmpty() ? run(total, rows, after, whole ? 1 : 2, needed) : terms;
    }
    return terms;
  }

  /** The most of the first {@code others} that add up to the total in nearly every row. */
  private List<Integer> run(
      int total, List<Line> rows, List<Integer> others, int least, double needed) {
    double[] sums = new double[rows.size()];
    int best = 0;
    // Of a budget, an outcome and their variance, any one may be worked out from the other two.
    for (int terms = 1;
        terms <= Math.min(others.size(), MAX_TERMS) && !differences.get(others.get(terms - 1));
        terms++) {
      int agreed = 0;
      int beyond = 0;
      double digits = 0;
      for (int at = 0; at < sums.length; at++) {
        double printed = rows.get(at).figureIn(total);
        double term = rows.get(at).figureIn(others.get(terms - 1));
        sums[at] += Double.isNaN(term) ? 0 : term;
        boolean agrees = evidence.rounding.agreesAcross(rows.get(at), total, sums[at], terms);
        agreed += agrees ? 1 : 0;
        beyond += Math.abs(sums[at]) > 2 * Math.abs(printed) ? 1 : 0;
        digits += agrees && term != printed ? Rounding.digits(printed) : 0;
      }
      if (agreed > 0
          && agreed * 3 >= sums.length * 2
          && terms >= least
          && (terms == 1 || digits >= needed)) {
        best = terms;
      } else if (best > 0 || beyond == sums.length) {
        break;
      }
    }
    return others.stream().limit(best).sorted().toList();
  }
}
