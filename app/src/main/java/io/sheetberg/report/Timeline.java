package io.sheetberg.report;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.health.Caution;
import io.sheetberg.health.Overview;
import io.sheetberg.health.TableOverview;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What each table has for each period. Days count under their month. */
final class Timeline {
  /** In order of gravity. A cell that has several states shows the gravest. */
  enum PeriodState {
    LOADED,
    MISSING,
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
    private final List<String> waiting = new ArrayList<>();

    PeriodState state() {
      return state;
    }

    long valid() {
      return valid;
    }

    long invalid() {
      return invalid;
    }

    /** The files that are held or failed. */
    List<String> waiting() {
      return waiting;
    }

    /** The sum of two cells, with the graver state. */
    PeriodCell plus(PeriodCell other) {
      PeriodCell sum = new PeriodCell();
      sum.state = state;
      sum.raise(other.state);
      sum.valid = valid + other.valid;
      sum.invalid = invalid + other.invalid;
      sum.waiting.addAll(waiting);
      sum.waiting.addAll(other.waiting);
      return sum;
    }

    private void raise(PeriodState other) {
      state = other.compareTo(state) > 0 ? other : state;
    }
  }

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

  /** Places the files that are held or failed. */
  void addWaiting(List<Caution> cautions) {
    for (Caution caution : cautions) {
      String table = caution.table();
      if (caution.kind().isWaitingFile() && table != null) {
        PeriodCell cell = slot(table, period(caution.periods().stream().findFirst().orElse("")));
        cell.raise(caution.kind() == CautionKind.FILE_HELD ? PeriodState.HELD : PeriodState.FAILED);
        cell.waiting.add(caution.file());
      }
    }
  }

  /** By table. */
  Map<String, NavigableMap<Period, PeriodCell>> dated() {
    return dated;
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
