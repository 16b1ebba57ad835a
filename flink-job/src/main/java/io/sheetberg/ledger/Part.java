package io.sheetberg.ledger;

import com.google.common.collect.Comparators;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is remembered of one table on one sheet, to recognise its records in a later file.
 *
 * @param dates the bounds of each date column that most records fill
 * @param keptOut for each numeric column, the amount that invalid records keep out of the table
 */
public record Part(
    String sheet,
    @Nullable String period,
    Sketch sketch,
    Map<String, Days> dates,
    String totalsCheck,
    Map<String, Double> keptOut) {
  /** The first and last day, in ISO 8601. */
  public record Days(String first, String last) {
    public Days union(Days other) {
      return new Days(Comparators.min(first, other.first), Comparators.max(last, other.last));
    }

    public boolean isApartFrom(Days other) {
      return last.compareTo(other.first) < 0 || other.last.compareTo(first) < 0;
    }
  }

  Part stored() {
    return new Part(sheet, period, sketch.stored(), dates, totalsCheck, keptOut);
  }
}
