package io.sheetberg.health;

import com.google.common.base.Strings;
import io.sheetberg.conform.result.TotalsOutcome;
import io.sheetberg.ledger.digest.ColumnUnit;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.Period;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the loaded files give one table. */
public final class TableOverview {
  private final String name;

  private final NavigableSet<Period> periods = new TreeSet<>();
  private final Map<String, Double> keptOut = new TreeMap<>();
  private final Map<String, PeriodTally> byPeriod = new TreeMap<>();
  private final Set<String> mismatches = new TreeSet<>();
  private final Map<String, Set<String>> units = new TreeMap<>(Comparator.reverseOrder());
  private int files;
  private long rowsValid;
  private long rowsInvalid;

  TableOverview(String name) {
    this.name = name;
  }

  /** Counts one file, which has a contribution for each of its versions that is in the table. */
  void add(String path, List<TableContribution> contributions) {
    files++;
    contributions.forEach(contribution -> add(path, contribution));
  }

  private void add(String path, TableContribution contribution) {
    rowsValid += contribution.valid();
    contribution.units().forEach(this::add);
    rowsInvalid += contribution.invalid();
    for (SheetFingerprint sheet : contribution.sheets()) {
      sheet.span().ifPresent(periods::add);
      sheet.keptOut().forEach((column, amount) -> keptOut.merge(column, amount, Double::sum));
      byPeriod
          .computeIfAbsent(Objects.toString(sheet.period(), ""), unused -> new PeriodTally())
          .add(path, sheet);
      if (sheet.totalsCheck().equals(TotalsOutcome.MISMATCH)) {
        mismatches.add(sheet.sheet().isEmpty() ? path : path + ", sheet " + sheet.sheet());
      }
    }
  }

  private void add(ColumnUnit unit) {
    Set<String> words = units.computeIfAbsent(unit.measure(), unused -> new LinkedHashSet<>());
    if (unit.currency() != null) {
      words.add(unit.currency());
    }
    if (unit.scale() != 0) {
      words.add("in units of " + BigDecimal.ONE.movePointRight(unit.scale()).toPlainString());
    }
    if (unit.percent() != null) {
      words.add(
          unit.percent() == ColumnUnit.Percent.IN_CELLS
              ? "percent, stored as a fraction"
              : "percent, as typed");
    }
  }

  /** The currency, scale or percent sign that the files state for a numeric column, in words. */
  public Optional<String> unit(String column) {
    // A column's name may go on with its unit. In reverse order, the longest such measure is first.
    return units.entrySet().stream()
        .filter(unit -> (column + "_").startsWith(unit.getKey() + "_"))
        .findFirst()
        .map(unit -> Strings.emptyToNull(String.join(", ", unit.getValue())));
  }

  /** For a table that has each key once, and so fewer rows than its files gave. */
  void setRowsValid(long rows) {
    rowsValid = rows;
  }

  public String name() {
    return name;
  }

  public int files() {
    return files;
  }

  public long rowsValid() {
    return rowsValid;
  }

  public long rowsInvalid() {
    return rowsInvalid;
  }

  public NavigableSet<Period> periods() {
    return periods;
  }

  /** The gaps between periods of one kind. Days are left out, as few feeds send every day. */
  public List<Period> missingPeriods() {
    List<Period> missing = new ArrayList<>();
    Map<Period.Kind, Period> latest = new EnumMap<>(Period.Kind.class);
    for (Period period : periods) {
      Period before = latest.put(period.kind(), period);
      if (before != null && period.kind() != Period.Kind.DAY) {
        for (Period gap = before.next(); gap.compareTo(period) < 0; gap = gap.next()) {
          missing.add(gap);
        }
      }
    }
    List<Integer> months =
        periods.stream()
            .filter(period -> period.kind() == Period.Kind.MONTH)
            .map(period -> period.end().getMonthValue())
            .toList();
    int step = monthsApart(months);
    missing.removeIf(
        gap ->
            gap.kind() == Period.Kind.MONTH
                && (gap.end().getMonthValue() - months.get(0)) % step != 0);
    return missing;
  }

  /** The feed's step in months: 12, 6 or 3 if three or more months all fit that, otherwise 1. */
  private static int monthsApart(List<Integer> months) {
    return IntStream.of(12, 6, 3)
        .filter(
            step ->
                months.size() > 2
                    && months.stream().allMatch(month -> (month - months.get(0)) % step == 0))
        .findFirst()
        .orElse(1);
  }

  /** For each numeric column, the amount in invalid rows. */
  public Map<String, Double> keptOut() {
    return keptOut;
  }

  /** By {@code source_period}; {@code ""} stands for none. */
  Map<String, PeriodTally> byPeriod() {
    return byPeriod;
  }

  /** The sheets whose own totals disagree with their records. */
  public List<String> mismatches() {
    return List.copyOf(mismatches);
  }

  /** Its first and last period, in words. */
  public String periodRange() {
    return periods.size() < 2
        ? periods.stream().map(Period::toString).collect(Collectors.joining())
        : periods.first() + " to " + periods.last();
  }
}
