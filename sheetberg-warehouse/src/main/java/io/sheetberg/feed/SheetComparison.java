package io.sheetberg.feed;

import io.sheetberg.feed.SheetRelation.Kind;
import io.sheetberg.ledger.digest.DayDigests;
import io.sheetberg.values.Names;
import io.sheetberg.values.SourceName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells from their digests how two sheets with the same columns are related. */
final class SheetComparison {
  /**
   * Fewer undated records may be the same by chance, unless a period ties their sheets together.
   */
  private static final int FEWEST_UNDATED = 10;

  private static final int FEWEST_SHARED = 3;
  private static final int DAYS_OF_ELEVEN_MONTHS = 340;
  private static final Pattern NAMED_CUMULATIVE =
      Pattern.compile("(?:^|[_\\d])(?:f?[ymq]td|to_date|cumulative|rolling)(?:[_\\d]|$)");
  private static final Pattern NAMED_SNAPSHOT =
      Pattern.compile(
          "(?:^|[_\\d])(?:open_?(?:items|invoices|orders|tickets|cases|claims|positions)"
              + "|aged|age?ing|outstanding|unpaid|backlog|snapshot|headcount)(?:[_\\d]|$)");

  private static final Pattern NAMED_LIST =
      Pattern.compile("\\b(?:staff|employees?|members?|roster|register|list|assets?)\\b");

  /** Proves what digests cannot. */
  @FunctionalInterface
  interface DayContainment {
    /** Whether each record that {@code part} has on a day is in {@code whole} too. */
    boolean holds(SheetRecords part, SheetRecords whole, String dateColumn, int day);
  }

  private final SheetRecords earlier;
  private final SheetRecords later;
  private final DayContainment containment;
  private final boolean sharesPeriod;

  SheetComparison(SheetRecords earlier, SheetRecords later, DayContainment containment) {
    this.earlier = earlier;
    this.later = later;
    this.containment = containment;
    this.sharesPeriod = earlier.sharesPeriodWith(later);
  }

  /** By each date column of both in which they have records on shared dates. */
  static List<DayComparison> byDay(SheetRecords earlier, SheetRecords later) {
    List<DayComparison> comparisons = new ArrayList<>();
    earlier
        .digest()
        .dated()
        .forEach(
            (column, days) -> {
              DayDigests laterDays = later.digest().dated().get(column);
              if (laterDays != null
                  && (!days.lacksYears() || goesOn(earlier, later, days, laterDays))) {
                comparisons.add(new DayComparison(column, days, laterDays));
              }
            });
    comparisons.removeIf(days -> days.shared() == 0);
    comparisons.sort(Comparator.comparing(days -> days.column));
    return comparisons;
  }

  /**
   * Whether months without a year are those of one year. Next year's rents start again in January,
   * whereas a year to date keeps every month that it had.
   */
  private static boolean goesOn(
      SheetRecords earlier, SheetRecords later, DayDigests days, DayDigests laterDays) {
    return later.end() - earlier.end() < DAYS_OF_ELEVEN_MONTHS
        && laterDays.firstDay() <= days.firstDay()
        && laterDays.lastDay() >= days.lastDay();
  }

  /** As the later sheet sees it; empty if their records have little or nothing in common. */
  Optional<SheetRelation> relation() {
    if (earlier.digest().hasSameRecordsAs(later.digest())) {
      return isSameByChanceOrNature() ? Optional.empty() : of(Kind.IDENTICAL);
    }
    List<DayComparison> dated = byDay(earlier, later);
    for (DayComparison days : dated) {
      if (isOverlap(days)) {
        return overlap(days);
      }
    }
    for (DayComparison days : dated) {
      if (areRelated(days)) {
        return of(kindOfChange(days, dated));
      }
    }
    return sharesPeriod && isMostlyRepeated() ? of(Kind.REPEAT) : Optional.empty();
  }

  /** Undated records, such as a list of rents, may well be the same in two periods. */
  private boolean isSameByChanceOrNature() {
    if (!byDay(earlier, later).isEmpty()) {
      return false;
    }
    return !sharesPeriod || (!hasOnePeriod() && earlier.digest().count() < FEWEST_UNDATED);
  }

  private boolean isOverlap(DayComparison days) {
    if (days.differingDays > 0
        || !days.hasFurtherDates()
        || (days.earlier.undated() > 0 && !days.hasSameUndatedRecords())) {
      return false;
    }
    return (days.partialInEarlier.isEmpty() && days.partialInLater.isEmpty())
        || (areRelated(days)
            && days.partialInEarlier.stream()
                .allMatch(day -> containment.holds(earlier, later, days.column, day))
            && days.partialInLater.stream()
                .allMatch(day -> containment.holds(later, earlier, days.column, day)));
  }

  /** Whether the name says that records which another period has too belong in both. */
  static boolean areNamedSnapshots(SheetRecords earlier, SheetRecords later) {
    return !earlier.sharesPeriodWith(later)
        && isNamed(later, NAMED_SNAPSHOT)
        && !isNamed(later, NAMED_CUMULATIVE);
  }

  private Optional<SheetRelation> overlap(DayComparison days) {
    if (areNamedSnapshots(earlier, later)) {
      return of(Kind.SNAPSHOT);
    }
    if (days.reachesBackYears()) {
      // A history that drops its oldest records gains new ones in their place.
      boolean haveLeft = days.before > 0 && (days.after == 0 || isNamed(NAMED_LIST));
      return of(haveLeft && !sharesPeriod ? Kind.SNAPSHOT : Kind.LONG_OVERLAP);
    }
    List<Integer> repeats = new ArrayList<>(days.equalDays);
    repeats.addAll(days.partialInLater);
    if (days.earlier.undated() > 0) {
      repeats.add(DayDigests.NO_DAY);
    }
    return Optional.of(
        new SheetRelation(
            Kind.OVERLAP, later, earlier, days.column, repeats, days.partialInEarlier));
  }

  /**
   * Whether the records on the shared dates are largely the same ones. Two branches report on the
   * same dates in one period, so that takes more proof than different periods do.
   */
  private boolean areRelated(DayComparison days) {
    long same = Math.max(days.equalRecords, earlier.recordsSharedWith(later));
    if (sharesPeriod && (hasOnePeriod() || !days.hasFurtherDates())) {
      same = days.equalAmounts > same && isSentAgain() ? days.equalAmounts : same;
      return same >= FEWEST_SHARED && same * 2 > days.shared();
    }
    boolean keepsAmounts =
        days.hasFurtherDates()
            && days.equalAmounts >= FEWEST_SHARED
            && days.equalAmounts * 2 > days.shared();
    return keepsAmounts
        || (same >= (sharesPeriod ? FEWEST_SHARED : 1) && same * 10 >= days.shared() * 3);
  }

  /**
   * Records leave a snapshot about as fast as they join it. From a ledger or a window of recent
   * days, only the odd cancelled one does.
   */
  private Kind kindOfChange(DayComparison days, List<DayComparison> dated) {
    long moved = Math.max(days.before, days.after);
    if (sharesPeriod || isNamed(NAMED_CUMULATIVE)) {
      return moved > 0 ? Kind.CHANGED : Kind.REPEAT;
    }
    if (days.reachesBackYears()
        || isNamed(NAMED_SNAPSHOT)
        || days.left * 10 >= days.sharedOfEarlier + 5) {
      return Kind.SNAPSHOT;
    }
    if (moved > 0) {
      return days.left * 5 <= moved ? Kind.CHANGED : Kind.SNAPSHOT;
    }
    // Nothing is new. One period's transactions under the next period's name are no snapshot.
    return dated.stream().anyMatch(this::liesInEarlierPeriod) ? Kind.REPEAT : Kind.SNAPSHOT;
  }

  /** A few late entries may lie just after it. A forecast runs on for months. */
  private boolean liesInEarlierPeriod(DayComparison days) {
    return earlier
        .period()
        .filter(period -> period.start().toEpochDay() <= days.earlier.firstDay())
        .filter(period -> days.earlier.lastDay() <= period.next().end().toEpochDay())
        .isPresent();
  }

  private boolean isMostlyRepeated() {
    return earlier.fingerprint().mostlyRepeats(later.fingerprint())
        || (hasOnePeriod()
            && earlier.recordsSharedWith(later) * 2 > earlier.digest().count()
            && (isCarriedAlong() || isSentAgain()));
  }

  /** A tab that the next workbook carries along is the same tab, however few records it has. */
  private boolean isCarriedAlong() {
    return hasOnePeriod()
        && !earlier.key().sheet().isEmpty()
        && earlier.key().sheet().equals(later.key().sheet())
        && !earlier.version().period().equals(later.version().period());
  }

  /** Whether the names differ only in how they spell one period, so that one sender sent both. */
  private boolean isSentAgain() {
    return hasOnePeriod() && name(earlier).equals(name(later));
  }

  private static String name(SheetRecords sheet) {
    return SourceName.of(sheet.path()).table(sheet.key().sheet());
  }

  private boolean hasOnePeriod() {
    return earlier.key().period() != null
        && Objects.equals(earlier.key().period(), later.key().period());
  }

  private boolean isNamed(Pattern words) {
    return isNamed(later, words);
  }

  private static boolean isNamed(SheetRecords sheet, Pattern words) {
    return words.matcher(Names.words(sheet.path() + " " + sheet.key().sheet())).find();
  }

  private Optional<SheetRelation> of(Kind kind) {
    return Optional.of(SheetRelation.of(kind, later, earlier));
  }
}
