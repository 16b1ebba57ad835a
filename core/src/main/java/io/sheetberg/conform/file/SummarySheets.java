package io.sheetberg.conform.file;

import static java.util.stream.Collectors.groupingBy;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.cells.Messages;
import io.sheetberg.conform.result.ColumnStatistics;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Target;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the sheets that add up others of the same table, as a quarter's does its months' or a
 * group's its branches'. Like total rows, they would be counted twice.
 */
final class SummarySheets {
  /** Sums that agree in fewer digits than this may do so by chance. */
  private static final int BEYOND_CHANCE = 6;

  private static final double NEAR = 1e-7;

  /** A sheet's amounts by column, or those of several together. */
  private record Sums(int sheets, long records, Map<String, Double> amounts) {
    static Sums of(SheetResult result) {
      Map<String, Double> amounts = new HashMap<>();
      for (ColumnStatistics column : result.statistics()) {
        if (column.sum() != null) {
          amounts.put(
              column.column(), column.sum() + Objects.requireNonNullElse(column.invalidSum(), 0.0));
        }
      }
      return new Sums(1, result.rowsValid() + result.rowsInvalid(), amounts);
    }

    Sums plus(Sums other, int sign) {
      Map<String, Double> both = new HashMap<>(amounts);
      other.amounts.forEach((column, amount) -> both.merge(column, sign * amount, Double::sum));
      return new Sums(sheets + sign * other.sheets, records + sign * other.records, both);
    }
  }

  /** One table on a sheet. */
  private record SheetTable(String sheet, String table, Optional<Period> period, Sums sums) {
    static SheetTable of(SheetResult result, Target target) {
      Optional<Period> period = Optional.ofNullable(target.period()).map(Period::parse);
      return new SheetTable(result.sheet(), target.table(), period, Sums.of(result));
    }
  }

  private final Map<Optional<Period>, Sums> byPeriod = new HashMap<>();

  private SummarySheets(List<SheetTable> ofTable) {
    ofTable.forEach(
        entry -> byPeriod.merge(entry.period, entry.sums, (one, more) -> one.plus(more, 1)));
  }

  /** The names of such sheets, each with the reason for passing it over. */
  static Map<String, String> among(List<SheetResult> results) {
    if (results.size() < 3) {
      return Map.of();
    }
    List<SheetTable> entries = new ArrayList<>();
    Multiset<String> tablesOnSheet = HashMultiset.create();
    for (SheetResult result : results) {
      Target target = result.target();
      if (target != null) {
        entries.add(SheetTable.of(result, target));
        tablesOnSheet.add(result.sheet());
      }
    }
    Map<String, String> summaries = new HashMap<>();
    for (List<SheetTable> ofTable :
        entries.stream().collect(groupingBy(SheetTable::table)).values()) {
      SummarySheets sheets = new SummarySheets(ofTable);
      for (SheetTable entry : ofTable) {
        Sums parts = tablesOnSheet.count(entry.sheet) == 1 ? sheets.partsOf(entry) : null;
        if (parts != null && addsUp(entry.sums, parts)) {
          summaries.put(
              entry.sheet, "it adds up " + parts.sheets + " other sheets of " + entry.table);
        }
      }
    }
    return summaries;
  }

  /** The sheets of the finest periods within a sheet's own, else the others of its period. */
  private @Nullable Sums partsOf(SheetTable entry) {
    Period own = entry.period.orElse(null);
    List<Period> within =
        byPeriod.keySet().stream()
            .flatMap(Optional::stream)
            .filter(period -> own != null && own.encloses(period))
            .toList();
    Period.Kind finest =
        within.stream().map(Period::kind).min(Comparator.naturalOrder()).orElse(null);
    if (finest != null) {
      return within.stream()
          .filter(period -> period.kind() == finest)
          .map(period -> sums(Optional.of(period)))
          .reduce((one, more) -> one.plus(more, 1))
          .orElseThrow();
    }
    Sums others = sums(entry.period).plus(entry.sums, -1);
    // Of a plan, an outcome and their difference, any one may be worked out from the other two.
    return others.sheets > 2 || Wording.suggestsWhole(entry.sheet) ? others : null;
  }

  private Sums sums(Optional<Period> period) {
    return Objects.requireNonNull(byPeriod.get(period));
  }

  /** A sheet with as many records as its parts is a copy of them, which the job holds. */
  private static boolean addsUp(Sums whole, Sums parts) {
    int digits = 0;
    int lead = 0;
    for (Map.Entry<String, Double> column : whole.amounts.entrySet()) {
      double sum = column.getValue();
      double miss = Math.abs(sum - parts.amounts.getOrDefault(column.getKey(), 0.0));
      if (sum != 0) {
        boolean agrees = miss <= Math.abs(sum) * NEAR;
        digits += agrees ? digits(sum) : 0;
        lead += agrees ? 1 : -1;
      }
    }
    return parts.sheets > 1
        && whole.records < parts.records
        && lead >= 0
        && digits >= BEYOND_CHANCE;
  }

  private static int digits(double sum) {
    return CharMatcher.is('0')
        .trimFrom(CharMatcher.inRange('0', '9').retainFrom(Messages.amount(sum)))
        .length();
  }
}
