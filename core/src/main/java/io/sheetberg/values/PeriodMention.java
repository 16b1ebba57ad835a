package io.sheetberg.values;

import io.sheetberg.workbook.Days;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.IsoFields;
import org.jspecify.annotations.Nullable;

/**
 * A period as one name spells it, before the names around it supply a missing year or settle how to
 * read it.
 */
sealed interface PeriodMention {
  /**
   * The period, or null if it cannot be told.
   *
   * @param around the period that the rest of the name, or the names above it, give
   */
  @Nullable Period resolve(@Nullable Period around, PeriodName.Conventions conventions);

  /** Whether it gives no period without a year from elsewhere. */
  default boolean needsYear() {
    return false;
  }

  /** A period stated in full; null for one that no calendar dates ({@code period 3}). */
  record Complete(@Nullable Period period) implements PeriodMention {
    @Override
    public @Nullable Period resolve(@Nullable Period around, PeriodName.Conventions conventions) {
      return period;
    }
  }

  /** An ISO week, which goes by its last day. */
  record Week(int number) implements PeriodMention {
    private static final int MOST_IN_A_MONTH = 5;

    @Override
    public boolean needsYear() {
      return true;
    }

    @Override
    public @Nullable Period resolve(@Nullable Period around, PeriodName.Conventions conventions) {
      // Beside a month, week 2 is that month's second; a fiscal year counts from its own start.
      if (around == null
          || !(around.kind() == Period.Kind.YEAR
              || (around.kind() == Period.Kind.MONTH && number > MOST_IN_A_MONTH))) {
        return null;
      }
      // The fourth of January is always in week 1.
      LocalDate fourth = LocalDate.of(around.start().getYear(), 1, 4);
      LocalDate sunday = fourth.with(DayOfWeek.SUNDAY).plusWeeks(number - 1L);
      boolean exists = sunday.get(IsoFields.WEEK_BASED_YEAR) == fourth.getYear();
      boolean overlaps =
          !sunday.isBefore(around.start()) && sunday.isBefore(around.end().plusWeeks(1));
      return exists && overlaps ? Period.day(sunday) : null;
    }
  }

  /** Half of a calendar year, which goes by its last month. */
  record Half(int number) implements PeriodMention {
    @Override
    public boolean needsYear() {
      return true;
    }

    @Override
    public @Nullable Period resolve(@Nullable Period around, PeriodName.Conventions conventions) {
      return around != null && around.kind() == Period.Kind.YEAR
          ? Period.month(around.start().getYear(), 6 * number)
          : null;
    }
  }

  /** {@code 2011-12}. */
  record MonthOrSpan(int year) implements PeriodMention {
    @Override
    public Period resolve(@Nullable Period around, PeriodName.Conventions conventions) {
      return conventions.shortSpan() == Period.Kind.FISCAL_YEAR
          ? Period.fiscalYear(year + 1)
          : Period.month(year, (year + 1) % 100);
    }
  }

  /** {@code 03-04-2025}. */
  record EitherDay(Period dayFirst, Period monthFirst) implements PeriodMention {
    @Override
    public @Nullable Period resolve(@Nullable Period around, PeriodName.Conventions conventions) {
      if (around != null && around.contains(dayFirst) != around.contains(monthFirst)) {
        return around.contains(dayFirst) ? dayFirst : monthFirst;
      }
      if (conventions.order() == null) {
        return null;
      }
      return conventions.order() == DayOrder.DAY_FIRST ? dayFirst : monthFirst;
    }
  }

  /** {@code Jun-23}: a month, unless the names around it show that the number is a day. */
  record MonthAndNumber(int month, int number) implements PeriodMention {
    private static final int FARTHEST_YEAR = 5;

    @Override
    public Period resolve(@Nullable Period around, PeriodName.Conventions conventions) {
      int year = DateText.nearestYear(number, DateText.USUAL_YEAR);
      Period asDay = new Yearless(Period.Kind.DAY, month, number).resolve(around, conventions);
      if (around == null || asDay == null || !around.contains(asDay)) {
        return Period.month(year, month);
      }
      int distance = Math.abs(year - around.start().getYear());
      boolean isDay = distance > (around.kind() == Period.Kind.MONTH ? 0 : FARTHEST_YEAR);
      return isDay ? asDay : Period.month(year, month);
    }
  }

  /** {@code April}, {@code 5 April} or {@code Q2}, which starts in {@code month}. */
  record Yearless(Period.Kind kind, int month, int day) implements PeriodMention {
    @Override
    public boolean needsYear() {
      return true;
    }

    @Override
    public @Nullable Period resolve(@Nullable Period around, PeriodName.Conventions conventions) {
      // A fiscal year does not say which calendar year its April is in.
      if (around == null || around.kind() == Period.Kind.FISCAL_YEAR) {
        return null;
      }
      int year = around.start().getYear();
      return Days.exists(year, month, day)
          ? new Period(kind, LocalDate.of(year, month, day))
          : null;
    }
  }
}
