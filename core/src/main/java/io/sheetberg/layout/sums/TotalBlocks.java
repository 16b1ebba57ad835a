package io.sheetberg.layout.sums;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.TermStack.Match;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds a first or last block of rows that adds up the other blocks label by label, as "Persons"
 * does for "Men" and "Women".
 */
final class TotalBlocks {
  private static final int MIN_BLOCKS = 3;
  private static final int WATCHED_LABELS = 32;
  private static final int MAX_WATCHED_LINES = 3000;

  private final RowEvidence evidence;
  private final Rounding rounding;

  /** Of two labels, either may name the blocks. */
  private final List<Watch> columns = new ArrayList<>();

  /** Of a table that streams, the lines that have one of the first labels in a column. */
  private record Watch(int column, Set<String> labels, List<Line> lines) {}

  TotalBlocks(RowEvidence evidence, Rounding rounding) {
    this.evidence = evidence;
    this.rounding = rounding;
    int[] labels = evidence.records.descriptions();
    for (int at = labels.length - 1; at >= Math.max(0, labels.length - 2); at--) {
      columns.add(new Watch(labels[at], new HashSet<>(), new ArrayList<>()));
    }
  }

  /** The lines of such a block, each as the total of its namesakes; {@code lines} are a table's. */
  List<Term> totals(List<Line> lines) {
    List<Line> records = lines.stream().filter(Line::isRecord).toList();
    return columns.stream()
        .map(watch -> totals(records, watch.column()))
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  /** Takes the next lines of a table that is too large to compare label by label. */
  void watch(List<Line> lines) {
    // A ledger has dates and many details, and no such blocks.
    boolean ledger = evidence.records.descriptions().length > 4;
    columns.removeIf(
        watch ->
            ledger
                || !evidence.records.isWordy(watch.column())
                || watch.lines().size() > MAX_WATCHED_LINES);
    for (Watch watch : columns) {
      for (Line line : lines) {
        String label = line.isRecord() ? label(line, watch.column()) : "";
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
            first.covered.stream().mapToInt(other -> Math.abs(other.first() - row)).min().orElse(1);
        late.learnTotals(row, row + length - 1, Signal.explain(first.signals));
      }
    }
  }

  private static String label(Line line, int column) {
    int cell = line.row().indexOf(column);
    return cell < 0 ? "" : line.text(cell);
  }

  private List<Term> totals(List<Line> records, int labelColumn) {
    Map<String, List<Line>> byLabel = new HashMap<>();
    List<List<Line>> namesakes = new ArrayList<>(records.size());
    for (Line line : records) {

      List<Line> same =
          byLabel.computeIfAbsent(label(line, labelColumn), label -> new ArrayList<>());
      same.add(line);
      namesakes.add(same);
    }
    long labels = countSums(byLabel.values());
    if (labels < 2) {
      return List.of();
    }
    List<Term> first = leading(records, namesakes, labels);
    return first.isEmpty()
        ? leading(records, Lists.transform(namesakes, Lists::reverse), labels)
        : first;
  }

  /** A block is an unbroken run of lines that lead their namesakes, and has most of the labels. */
  private List<Term> leading(List<Line> records, List<List<Line>> namesakes, long labels) {
    int start = 0;
    for (int at = 0; at <= records.size(); at++) {
      if (at == records.size() || !leads(records.get(at), namesakes.get(at))) {
        List<List<Line>> run = namesakes.subList(start, at);
        long sums = countSums(run);
        if (sums > Math.max(1, labels / 2) && sums * 2 >= run.size() && addUp(run)) {
          return run.stream().flatMap(this::total).toList();
        }
        start = at + 1;
      }
    }
    return List.of();
  }

  /** The labels that come often enough for one row to add up several. */
  private static long countSums(Collection<List<Line>> namesakes) {
    long count = 0;
    for (List<Line> same : namesakes) {
      count += same.size() >= MIN_BLOCKS ? 1 : 0;
    }
    return count;
  }

  private static boolean leads(Line line, List<Line> namesakes) {
    return namesakes.size() > 1 && namesakes.get(0).number() == line.number();
  }

  /** Whether three in four of a run's lines are the sum of their namesakes, beyond chance. */
  private boolean addUp(List<List<Line>> run) {
    double digits = 0;
    int misses = 0;
    for (List<Line> same : run) {
      Match match = TermStack.agreement(evidence.term(same.get(0)), rest(same), rounding);
      if (match != null) {
        digits += Math.max(0, match.digits());
      } else if (++misses * 4 > run.size()) {
        return false;
      }
    }
    return digits >= SubtotalScan.BEYOND_CHANCE;
  }

  private Stream<Term> total(List<Line> namesakes) {
    Line line = namesakes.get(0);
    return evidence.isTotal(line, Signal.ADDS_UP_BLOCKS)
        ? Stream.of(evidence.term(line).over(rest(namesakes), EnumSet.of(Signal.ADDS_UP_BLOCKS)))
        : Stream.empty();
  }

  private List<Term> rest(List<Line> namesakes) {
    return namesakes.stream().skip(1).map(evidence::term).toList();
  }
}
