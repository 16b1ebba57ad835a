package io.sheetberg.expect;

import io.sheetberg.contract.FeedRules.Every;
import io.sheetberg.values.Period;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;

/** A stretch of days for which one file is due. A weekend belongs to the Friday before it. */
record Slot(Every every, LocalDate start) {
  static Slot containing(Every every, LocalDate day) {
    return new Slot(
        every,
        switch (every) {
          case DAY -> day;
          case WEEKDAY ->
              isWeekend(day) ? day.with(TemporalAdjusters.previous(DayOfWeek.FRIDAY)) : day;
          case WEEK -> day.with(DayOfWeek.MONDAY);
          case MONTH -> day.withDayOfMonth(1);
          case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
          case YEAR -> day.withDayOfYear(1);
        });
  }

  /** The latest slot whose file had to be there by now. */
  static Slot lastDue(Every every, Duration within, Instant now) {
    LocalDate today = LocalDate.ofInstant(now.minus(within), ZoneOffset.UTC);
    Slot slot = containing(every, today);
    return slot.end().isAfter(today) ? slot.previous() : slot;
  }

  Slot previous() {
    return containing(every, start.minusDays(1));
  }

  Instant dueAt(Duration within) {
    return end().atStartOfDay(ZoneOffset.UTC).toInstant().plus(within);
  }

  /** The day after its last. */
  LocalDate end() {
    return switch (every) {
      case DAY, WEEKDAY -> start.plusDays(1);
      case WEEK -> start.plusWeeks(1);
      case MONTH -> start.plusMonths(1);
      case QUARTER -> start.plusMonths(3);
      case YEAR -> start.plusYears(1);
    };
  }

  /** As {@code source_period} spells it. */
  String label() {
    return switch (every) {
      case DAY, WEEKDAY -> start.toString();
      case WEEK -> "the week of " + start;
      case MONTH -> new Period(Period.Kind.MONTH, start).toString();
      case QUARTER -> new Period(Period.Kind.QUARTER, start).toString();
      case YEAR -> new Period(Period.Kind.YEAR, start).toString();
    };
  }

  private static boolean isWeekend(LocalDate day) {
    return day.getDayOfWeek() == DayOfWeek.SATURDAY || day.getDayOfWeek() == DayOfWeek.SUNDAY;
  }
}
