package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import java.util.List;
import java.util.stream.Stream;

/**
 * Finds the rows that add up a run of records elsewhere in the table, as "65 and over" does the
 * bands of five years above it. With so many runs to choose from, several columns must agree.
 */
record DistantTotals(RowEvidence evidence) {
  private static final int MAX_RECORDS = 500;
  private static final double NEAR = 0.001;

  Stream<Term> among(List<Line> lines) {
    RecordProfile usual = evidence.records;
    if (lines.size() > MAX_RECORDS || usual.measures.length < 2 || usual.descriptions.length > 2) {
      return Stream.empty();
    }
    List<Term> records = lines.stream().filter(Line::isRecord).map(evidence::term).toList();
    return records.stream().flatMap(record -> total(record, records));
  }

  /** Slides a run down the records, keeping its sum in one column just short of the total's. */
  private Stream<Term> total(Term total, List<Term> records) {
    int column =
        total.measures().reduce(0, (best, at) -> size(total, at) > size(total, best) ? at : best);
    double wanted = size(total, column);
    double needed = Rounding.CERTAIN + 2 * Math.log10(records.size());
    double sum = 0;
    for (int first = 0, last = 0; last < records.size() && wanted > 0; last++) {
      sum += size(records.get(last), column);
      while (first <= last && sum > wanted * (1 + NEAR)) {
        sum -= size(records.get(first++), column);
      }
      List<Term> run =
          last > first && sum >= wanted * (1 - NEAR) ? records.subList(first, last + 1) : null;
      if (run != null && !run.contains(total) && TermStack.digits(total, run, evidence) >= needed) {
        return evidence.proven(total, run, "it adds up a run of other rows in several columns");
      }
    }
    return Stream.empty();
  }

  private static double size(Term term, int measure) {
    return term.figures[measure] > 0 ? term.figures[measure] : 0;
  }
}
