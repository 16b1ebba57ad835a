package io.sheetberg.layout.sums;

import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Finds the columns that add up others, as a quarter does its months. */
public final class ColumnSums {
  private static final int SAMPLE = 30;
  private static final int MAX_TERMS = 400;
  private static final int MAX_DISTANCE = 40;

  private final RowEvidence evidence;
  private final List<Line> sample;
  private final Map<Integer, double[]> figures = new HashMap<>();
  private final BitSet differences = new BitSet();

  public ColumnSums(RowEvidence evidence, List<Line> lines) {
    this.evidence = evidence;
    sample = lines.stream().filter(Line::isRecord).limit(SAMPLE).toList();
  }

  /** For each of some columns that is a total, those that it adds up. */
  public Map<Integer, List<Integer>> among(List<Integer> columns) {
    RecordProfile records = evidence.records;
    StackedHeader header = evidence.header;
    List<Integer> plain = Items.filter(columns, at -> records.isMeasure(at) || !records.isUsed(at));
    plain.removeIf(at -> at <= records.stub || header.levels(at).isEmpty());
    for (int at : plain) {
      differences.set(at, header.says(at, Phrase.DIFFERENCE));
      figures.put(at, sample.stream().mapToDouble(line -> line.figureIn(at)).toArray());
    }
    ListMultimap<String, Integer> namesakes = Multimaps.index(plain, header::lowest);
    Map<Integer, List<Integer>> found = new HashMap<>();
    for (Integer column : Items.filter(plain, records::isMeasure)) {
      // Under two levels, "Total / Budget" adds up the other budgets.
      List<Integer> alike = Items.filter(namesakes.get(header.lowest(column)), plain::contains);
      List<Integer> terms = alike.size() > 1 ? terms(column, alike) : List.of();
      terms = terms.isEmpty() ? terms(column, plain) : terms;
      if (!terms.isEmpty()) {
        plain.remove(column);
        found.put(column, terms);
      }
    }
    return Map.copyOf(found);
  }

  /** Unless its header suggests a sum, a column can only add up those just before it. */
  private List<Integer> terms(int total, List<Integer> peers) {
    List<String> levels = evidence.header.levels(total);
    boolean whole = Items.any(levels, Wording::suggestsWhole);
    boolean named =
        whole || Items.any(levels, it -> Phrase.QUARTER.isIn(it) || Phrase.PERIODS.isIn(it));
    int own = peers.indexOf(total);
    double needed = named ? 1 : Rounding.CERTAIN;
    int least = whole ? 1 : 2;
    List<Integer> terms = List.of();
    for (int apart = 1; apart <= (named ? MAX_DISTANCE : 1) && terms.isEmpty(); apart++) {
      List<Integer> after = Items.between(peers, own + apart, named ? peers.size() : 0);
      List<Integer> before = Lists.reverse(Items.between(peers, 0, own - apart + 1));
      terms = run(total, before, least, needed);
      terms = terms.isEmpty() ? run(total, after, least, needed) : terms;
    }
    return terms;
  }

  /** The most of the first {@code others} that add up to the total in nearly every row. */
  private List<Integer> run(int total, List<Integer> others, int least, double needed) {
    double[] printed = Objects.requireNonNull(figures.get(total));
    int[] rows =
        IntStream.range(0, printed.length).filter(at -> Math.abs(printed[at]) > 0).toArray();
    double[] sums = new double[printed.length];
    int best = 0;
    // Of a budget, an outcome and their variance, any one may be worked out from the other two.
    int most = Iterables.indexOf(Items.between(others, 0, MAX_TERMS), differences::get);
    for (int terms = 1; terms <= (most < 0 ? Math.min(others.size(), MAX_TERMS) : most); terms++) {
      int agreed = 0;
      int beyond = 0;
      double digits = 0;
      double[] term = Objects.requireNonNull(figures.get(others.get(terms - 1)));
      for (int at : rows) {
        sums[at] += Double.isNaN(term[at]) ? 0 : term[at];
        if (evidence.rounding.agreesAcross(sample.get(at), total, printed[at], sums[at], terms)) {
          agreed++;
          digits += term[at] != printed[at] ? Rounding.digits(printed[at]) : 0;
        }
        beyond += Math.abs(sums[at]) > 2 * Math.abs(printed[at]) ? 1 : 0;
      }
      boolean shown = terms >= least && (terms == 1 || digits >= needed);
      if (shown && agreed > 0 && agreed * 3 >= rows.length * 2) {
        best = terms;
      } else if (best > 0 || beyond == rows.length) {
        break;
      }
    }
    return others.stream().limit(best).sorted().toList();
  }
}
