package io.sheetberg.layout.sums;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Finds a first or last block of rows that adds up the other blocks label by label, as "Persons"
 * does for "Men" and "Women".
 */
final class TotalBlocks {
  private static final String PROOF = "it adds up the rows with its label in the other blocks";
  private static final int MIN_BLOCKS = 3;
  private static final int WATCHED_LABELS = 32;
  private static final int MAX_WATCHED_LINES = 3000;

  private final RowEvidence evidence;

  /** Of two labels, either may name the blocks. */
  private final List<Watch> columns = new ArrayList<>();

  /** Of a table that streams, the lines that have one of the first labels in a column. */
  private record Watch(int column, Set<String> labels, List<Line> lines) {}

  TotalBlocks(RowEvidence evidence) {
    this.evidence = evidence;
    int[] labels = evidence.records.descriptions;
    for (int at = labels.length - 1; at >= Math.max(0, labels.length - 2); at--) {
      columns.add(new Watch(labels[at], new HashSet<>(), new ArrayList<>()));
    }
  }

  /** The lines of such a block, each as the total of its namesakes; {@code lines} are a table's. */
  List<Term> totals(List<Line> lines) {
    List<Line> records = Items.filter(lines, Line::isRecord);
    Stream<List<Term>> found = columns.stream().map(watch -> totals(records, watch.column()));
    return found.filter(block -> !block.isEmpty()).findFirst().orElse(List.of());
  }

  /** Takes the next lines of a table that is too large to compare label by label. */
  void watch(List<Line> lines) {
    // A ledger has dates and many details, and no such blocks.
    boolean ledger = evidence.records.descriptions.length > 4;
    columns.removeIf(watch -> ledger || !evidence.records.isWordy(watch.column()));
    columns.removeIf(watch -> watch.lines().size() > MAX_WATCHED_LINES);
    for (Watch watch : columns) {
      for (Line line : lines) {
        String label = line.isRecord() ? line.textIn(watch.column()) : "";
        if (watch.lines().size() < WATCHED_LABELS && !label.isEmpty()) {
          watch.labels().add(label);
        }
        if (watch.labels().contains(label)) {
          watch.lines().add(line);
        }
      }
    }
  }

  /** If the watched lines show such a block, it is as long as its neighbour. */
  void reportWatched(LateFindings late) {
    for (Watch watch : columns) {
      for (Term first : Iterables.limit(totals(watch.lines(), watch.column()), 1)) {
        int row = first.line().number();
        int length =
            first.covered.stream().mapToInt(it -> Math.abs(it.first() - row)).min().orElse(1);
        late.learnTotals(row, row + length - 1, PROOF);
      }
    }
  }

  private List<Term> totals(List<Line> records, int column) {
    Map<String, List<Line>> byLabel = new HashMap<>();
    List<List<Line>> namesakes = new ArrayList<>();
    for (Line line : records) {
      namesakes.add(byLabel.computeIfAbsent(line.textIn(column), label -> new ArrayList<>(1)));
      Items.last(namesakes).add(line);
    }
    int labels = Items.count(byLabel.values(), same -> same.size() >= MIN_BLOCKS);
    List<Term> first = leading(records, namesakes, labels);
    List<List<Line>> reversed = Lists.transform(namesakes, Lists::reverse);
    return first.isEmpty() ? leading(records, reversed, labels) : first;
  }

  /** A block is an unbroken run of lines that lead their namesakes, and has most of the labels. */
  private List<Term> leading(List<Line> records, List<List<Line>> namesakes, int labels) {
    for (int start = 0, at = 0; at <= records.size() && labels > 1; at++) {
      List<Line> own = Items.get(namesakes, at, List.of());
      if (own.size() > 1 && own.get(0).equals(records.get(at))) {
        continue;
      }
      List<List<Line>> run = namesakes.subList(start, at);
      int sums = run.size() < 2 ? 0 : Items.count(run, same -> same.size() >= MIN_BLOCKS);
      if (sums > Math.max(1, labels / 2) && sums * 2 >= run.size()) {
        List<List<Term>> terms = Lists.transform(run, it -> Lists.transform(it, evidence::term));
        DoubleStream all =
            terms.stream().mapToDouble(it -> TermStack.digits(it.get(0), rest(it), evidence));
        double[] digits = all.filter(Double::isFinite).toArray();
        // Three in four of the run's lines must be the sum of their namesakes, beyond chance.
        if (digits.length * 4 >= run.size() * 3
            && DoubleStream.of(digits).filter(it -> it > 0).sum() >= Rounding.CERTAIN) {
          return terms.stream().flatMap(it -> evidence.proven(it.get(0), rest(it), PROOF)).toList();
        }
      }
      start = at + 1;
    }
    return List.of();
  }

  private static List<Term> rest(List<Term> namesakes) {
    return namesakes.subList(1, namesakes.size());
  }
}
