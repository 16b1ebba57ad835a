package io.sheetberg.layout.sums;

import com.google.common.collect.Lists;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.TermStack.Match;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Finds a first or last block of rows that adds up the other blocks label by label, as "Persons"
 * does for "Men" and "Women".
 */
record TotalBlocks(RowEvidence evidence, Rounding rounding) {
  private static final int MIN_BLOCKS = 3;

  /** The lines of such a block, each as the total of its namesakes; {@code lines} are a table's. */
  List<Term> totals(List<Line> lines) {
    List<Line> records = lines.stream().filter(Line::isRecord).toList();
    int[] columns = evidence.records.descriptions();
    // Of two labels, either may name the blocks.
    for (int at = columns.length - 1; at >= Math.max(0, columns.length - 2); at--) {
      List<Term> totals = totals(records, columns[at]);
      if (!totals.isEmpty()) {
        return totals;
      }
    }
    return List.of();
  }

  private List<Term> totals(List<Line> records, int labelColumn) {
    Map<String, List<Line>> byLabel = new HashMap<>();
    List<List<Line>> namesakes = new ArrayList<>(records.size());
    for (Line line : records) {
      int cell = line.row().indexOf(labelColumn);
      List<Line> same =
          byLabel.computeIfAbsent(cell < 0 ? "" : line.text(cell), label -> new ArrayList<>());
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
      Term first = item(same.get(0));
      TermStack terms = new TermStack(rounding, Direction.DOWN, first.figures.length, same.size());
      rest(same).forEach(terms::push);
      Match match = terms.agreement(first, terms.size(), true);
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
        ? Stream.of(item(line).over(rest(namesakes), EnumSet.of(Signal.ADDS_UP_BLOCKS)))
        : Stream.empty();
  }

  private List<Term> rest(List<Line> namesakes) {
    return namesakes.stream().skip(1).map(this::item).toList();
  }

  private Term item(Line line) {
    return new Term(EnumSet.noneOf(Signal.class), line, evidence.figures(line));
  }
}
