package io.sheetberg.report;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.Caution;
import io.sheetberg.health.Overview;
import io.sheetberg.health.TableOverview;
import io.sheetberg.values.Period;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each table has for each period. Days count under their month. */
final class Timeline {
  /** In order of gravity. A cell that has several states shows the gravest. */
  enum PeriodState {
    LOADED,
    MISSING,
    LATE,
    HELD,
    FAILED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** One table in one period. */
  static final class PeriodCell {
    private PeriodState state = PeriodState.LOADED;
    private long valid;
    private long invalid;
    private final Set<CautionKind> cautions = EnumSet.noneOf(CautionKind.class);

    PeriodState state() {
      return state;
    }

    long valid() {
      return valid;
    }

    long invalid() {
      return invalid;
    }

    Set<CautionKind> cautions() {
      return cautions;
    }

    boolean isClean() {
      return state == PeriodState.LOADED && invalid == 0 && cautions.isEmpty();
    }

    /** The sum of two cells, with the graver state. */
    PeriodCell plus(PeriodCell other) {
      PeriodCell sum = new PeriodCell();
      sum.state = state;
      sum.raise(other.state);
      sum.valid = valid + other.valid;
      sum.invalid = invalid + other.invalid;
      sum.cautions.addAll(cautions);
      sum.cautions.addAll(other.cautions);
      return sum;
    }

    private void raise(PeriodState other) {
      state = other.compareTo(state) > 0 ? other : state;
    }
  }

  private static final ImmutableMap<CautionKind, PeriodState> WITHOUT_ROWS =
      ImmutableMap.of(
          CautionKind.FILE_LATE, PeriodState.LATE,
          CautionKind.FILE_HELD, PeriodState.HELD,
          CautionKind.FILE_FAILED, PeriodState.FAILED);

  private final Map<String, NavigableMap<Period, PeriodCell>> dated = new TreeMap<>();
  private final Map<String, PeriodCell> undated = new TreeMap<>();
  private final Map<String, Optional<Period>> periods = new HashMap<>();

  Timeline(Overview overview) {
    for (TableOverview table : overview.tables()) {
      table
          .missingPeriods()
          .forEach(period -> slot(table.name(), period).raise(PeriodState.MISSING));
    }
  }

  void add(AuditReader.Coverage sheet) {
    PeriodCell slot = slot(sheet.table(), period(sheet.period()));
    // A month without a monthly file may have daily ones.
    slot.state = PeriodState.LOADED;
    slot.valid += sheet.valid();
    slot.invalid += sheet.invalid();
  }

  /** Places the cautions about files, also about those that are late, held or failed. */
  void addCautions(List<Caution> cautions) {
    for (Caution caution : cautions) {
      String table = caution.table();
      PeriodState state = WITHOUT_ROWS.getOrDefault(caution.kind(), PeriodState.LOADED);
      if (table != null && (caution.file() != null || state != PeriodState.LOADED)) {
        for (String period : caution.periods().isEmpty() ? List.of("") : caution.periods()) {
          PeriodCell cell = slot(table, period(period));
          cell.raise(state);
          cell.cautions.add(caution.kind());
        }
      }
    }
  }

  /** By table. */
  Map<String, NavigableMap<Period, PeriodCell>> dated() {
    return dated;
  }

  /** The tables, by whether every period of theirs is clean. */
  Map<Boolean, List<String>> tablesByCleanness() {
    Map<String, Boolean> tables = new TreeMap<>(Maps.transformValues(undated, PeriodCell::isClean));
    dated.forEach(
        (table, cells) ->
            tables.merge(
                table, cells.values().stream().allMatch(PeriodCell::isClean), Boolean::logicalAnd));
    return tables.keySet().stream().collect(Collectors.partitioningBy(tables::get));
  }

  Map<String, PeriodCell> undated() {
    return undated;
  }

  /** The period under which a {@code source_period} counts. */
  @Nullable Period period(String text) {
    return periods
        .computeIfAbsent(text, t -> Optional.ofNullable(Period.parse(t)).map(Timeline::coarse))
        .orElse(null);
  }

  private PeriodCell slot(String table, @Nullable Period period) {
    return period == null
        ? undated.computeIfAbsent(table, name -> new PeriodCell())
        : dated
            .computeIfAbsent(table, name -> new TreeMap<>())
            .computeIfAbsent(coarse(period), unused -> new PeriodCell());
  }

  private static Period coarse(Period period) {
    return period.kind() == Period.Kind.DAY
        ? Period.month(period.start().getYear(), period.start().getMonthValue())
        : period;
  }
}
