package io.sheetberg.health;

import com.google.common.base.Strings;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.TotalsOutcome;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.RecordTables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One table in one period: a row of {@code ingest_health}.
 *
 * @param cautions the gravest first
 */
record PeriodHealth(
    String table,
    @Nullable String period,
    long files,
    long rowsValid,
    long rowsInvalid,
    Map<String, Double> keptOut,
    String totalsCheck,
    List<Caution> cautions) {

  /** By table and period. A period that is only missing, late or held has a row too. */
  static List<PeriodHealth> of(Warehouse warehouse, WarehouseStatus status) {
    Map<String, Map<String, PeriodTally>> tallies = new TreeMap<>();
    status.overview().tables().forEach(t -> tallies.put(t.name(), new TreeMap<>(t.byPeriod())));
    Map<List<String>, List<Caution>> cautions = new HashMap<>();
    for (Caution caution : status.cautions()) {
      for (String table : caution.tables()) {
        Map<String, PeriodTally> periods = tallies.computeIfAbsent(table, name -> new TreeMap<>());
        for (String period : periodsOf(caution, periods.keySet())) {
          periods.computeIfAbsent(period, unused -> new PeriodTally());
          cautions
              .computeIfAbsent(List.of(table, period), unused -> new ArrayList<>())
              .add(caution);
        }
      }
    }
    PeriodCounts counts = new PeriodCounts(warehouse);
    List<PeriodHealth> rows = new ArrayList<>();
    tallies.forEach(
        (table, periods) -> {
          Map<String, Long> valid = counts.of(table);
          Map<String, Long> invalid = counts.of(table + RecordTables.INVALID);
          periods.forEach(
              (period, tally) ->
                  rows.add(
                      new PeriodHealth(
                          table,
                          Strings.emptyToNull(period),
                          tally.files(),
                          valid.getOrDefault(period, 0L),
                          invalid.getOrDefault(period, 0L),
                          tally.keptOut(),
                          tally.totalsCheck(),
                          cautions.getOrDefault(List.of(table, period), List.of()))));
        });
    return rows;
  }

  long count(CautionKind kind) {
    return cautions.stream().filter(caution -> caution.kind() == kind).count();
  }

  @Nullable String firstFile() {
    return cautions.stream().map(Caution::file).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** The gravest thing about it, in a word. */
  String state() {
    if (cautions.isEmpty()) {
      // The ledger keeps only so many cautions of a file, but every sheet's totals check.
      return rowsInvalid > 0 || totalsCheck.equals(TotalsOutcome.MISMATCH) ? "caution" : "ok";
    }
    return switch (cautions.get(0).kind()) {
      case FILE_FAILED -> "failed";
      case FILE_HELD -> "held";
      case FILE_LATE -> "late";
      default -> count(CautionKind.PERIOD_MISSING) > 0 ? "missing" : "caution";
    };
  }

  /** A caution about a whole table bears on each of its periods. */
  private static List<String> periodsOf(Caution caution, Set<String> all) {
    if (!caution.periods().isEmpty()) {
      return caution.periods();
    }
    return caution.file() != null || all.isEmpty() ? List.of("") : List.copyOf(all);
  }
}
