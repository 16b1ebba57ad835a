package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.sums.TermStack.Match;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;

/**
 * Finds the rows that add up a run of records elsewhere in the table, as "65 and over" does the
 * bands of five years above it. With so many runs to choose from, several columns must agree.
 */
record DistantTotals(RowEvidence evidence, Rounding rounding) {
  private static final int MAX_RECORDS = 500;
  private static final double NEAR = 0.001;

  List<Term> among(List<Line> lines) {
    List<Term> found = new ArrayList<>();
    if (lines.size() > MAX_RECORDS
        || evidence.records.measures().length < 2
        || evidence.records.descriptions().length > 2) {
      return found;
    }
    List<Term> records = lines.stream().filter(Line::isRecord).map(evidence::term).toList();
    for (Term record : records) {
      List<Term> run = run(record, records);
      if (!run.isEmpty() && evidence.isTotal(record.line(), Signal.ADDS_UP_ELSEWHERE)) {
        found.add(record.over(run, EnumSet.of(Signal.ADDS_UP_ELSEWHERE)));
      }
    }
    return found;
  }

  /** Slides a run down the records, keeping its sum in one column just short of the total's. */
  private List<Term> run(Term total, List<Term> records) {
    int column = 0;
    for (int measure = 1; measure < total.figures.length; measure++) {
      column = total.figures[measure] > size(total, column) ? measure : column;
    }
    double wanted = size(total, column);
    double needed = SubtotalScan.BEYOND_CHANCE + 2 * Math.log10(records.size());
    double sum = 0;
    for (int first = 0, last = 0; last < records.size() && wanted > 0; last++) {
      sum += size(records.get(last), column);
      while (first <= last && sum > wanted * (1 + NEAR)) {
        sum -= size(records.get(first++), column);
      }
      if (last > first
          && sum >= wanted * (1 - NEAR)
          && !records.subList(first, last + 1).contains(total)) {
        Match match = TermStack.agreement(total, records.subList(first, last + 1), rounding);
        if (match != null && match.digits() >= needed) {
          return records.subList(first, last + 1);
        }
      }
    }
    return List.of();
  }

  private static double size(Term term, int measure) {
    return term.figures[measure] > 0 ? term.figures[measure] : 0;
  }
}
