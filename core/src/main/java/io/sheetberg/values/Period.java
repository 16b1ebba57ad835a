package io.sheetberg.values;

import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code source_period}. Periods sort by their last day, the shorter first.
 *
 * @param start the first day. A name does not say when a fiscal year starts; July stands in, for
 *     sorting alone.
 */
public record Period(Kind kind, LocalDate start) implements Comparable<Period> {
  /** From the finest to the coarsest. */
  public enum Kind {
    DAY,
    MONTH,
    QUARTER,
    YEAR,
    FISCAL_YEAR
  }

  public static Period day(LocalDate day) {
    return new Period(Kind.DAY, day);
  }

  public static Period month(int year, int month) {
    return new Period(Kind.MONTH, LocalDate.of(year, month, 1));
  }

  public static Period quarter(int year, int quarter) {
    return new Period(Kind.QUARTER, LocalDate.of(year, quarter * 3 - 2, 1));
  }

  public static Period year(int year) {
    return new Period(Kind.YEAR, LocalDate.of(year, 1, 1));
  }

  /** The fiscal year that ends in {@code year}. */
  public static Period fiscalYear(int year) {
    return new Period(Kind.FISCAL_YEAR, LocalDate.of(year - 1, 7, 1));
  }

  /** Reads what {@link #toString} writes, and any other spelling; null if it is not one period. */
  public static @Nullable Period parse(String text) {
    // In a file's name, FY1920 is 2019-20.
    if (text.matches("FY\\d{4}")) {
      return fiscalYear(Integer.parseInt(text.substring(2)));
    }
    PeriodName name = PeriodName.of(text);
    return Names.words(name.rest()).isEmpty()
        ? PeriodName.resolve(List.of(name), new PeriodName.Conventions(Kind.MONTH, null, true))
        : null;
  }

  /** The period of the same kind that follows. */
  public Period next() {
    return new Period(
        kind,
        switch (kind) {
          case DAY -> start.plusDays(1);
          case MONTH -> start.plusMonths(1);
          case QUARTER -> start.plusMonths(3);
          case YEAR, FISCAL_YEAR -> start.plusYears(1);
        });
  }

  /** The last day. */
  public LocalDate end() {
    return next().start.minusDays(1);
  }

  /**
   * Whether the other lies inside. A fiscal year may start as early as April or end in December.
   */
  boolean contains(Period other) {
    boolean loose = kind == Kind.FISCAL_YEAR && other.kind.compareTo(Kind.YEAR) < 0;
    return !other.start.isBefore(loose ? start.minusMonths(3) : start)
        && !other.end().isAfter(loose ? end().plusMonths(6) : end());
  }

  /** Whether the two may have a day in common. */
  public boolean overlaps(Period other) {
    return contains(other)
        || other.contains(this)
        || (!start.isAfter(other.end()) && !other.start.isAfter(end()));
  }

  /** Whether the other is a day, a month or a quarter inside this longer period. */
  public boolean encloses(Period other) {
    return other.kind.compareTo(kind) < 0 && other.kind != Kind.YEAR && contains(other);
  }

  /** The periods that enclose this one. */
  public List<Period> enclosing() {
    int year = start.getYear();
    return Stream.of(
            month(year, start.getMonthValue()),
            quarter(year, (start.getMonthValue() + 2) / 3),
            year(year),
            fiscalYear(year),
            fiscalYear(year + 1))
        .filter(longer -> longer.encloses(this))
        .toList();
  }

  @Override
  public int compareTo(Period other) {
    return Comparator.comparing(Period::end).thenComparing(Period::kind).compare(this, other);
  }

  @Override
  public String toString() {
    return switch (kind) {
      case DAY -> start.toString();
      case MONTH -> YearMonth.from(start).toString();
      case QUARTER -> start.getYear() + "-Q" + (start.getMonthValue() + 2) / 3;
      case YEAR -> Integer.toString(start.getYear());
      case FISCAL_YEAR -> "FY" + end().getYear();
    };
  }
}
