package io.sheetberg.feed;

import io.sheetberg.ledger.digest.DayDigests;
import java.util.ArrayList;
import java.util.List;

/** Two sheets' records, day by day in one date column. Shared dates are those that both cover. */
final class DayComparison {
  /** More than a year to date, or a rolling 18 months, can span. */
  private static final int DAYS_OF_YEARS = 550;

  final String column;
  final DayDigests earlier;
  final DayDigests later;

  /** The days on which both have the same records. */
  final List<Integer> equalDays = new ArrayList<>();

  /** The first or last day of a sheet, if the other has more records on it. */
  final List<Integer> partialInEarlier = new ArrayList<>();

  final List<Integer> partialInLater = new ArrayList<>();

  /** How many other shared dates differ. */
  int differingDays;

  /** How many records each has on the shared dates. */
  long sharedOfEarlier;

  long sharedOfLater;

  /** How many of those lie on the equal days. */
  long equalRecords;

  /** How many lie on days that have the same amounts in both, whatever else has changed. */
  long equalAmounts;

  /** How many lie on days that have as many records in both. */
  long equalCounts;

  /** How many fewer records the later sheet has, on the shared dates on which it has fewer. */
  long left;

  /** How many records of the earlier sheet lie before the shared dates. */
  long before;

  /** How many records of the later sheet lie after them. */
  long after;

  private final int first;
  private final int last;

  DayComparison(String column, DayDigests earlier, DayDigests later) {
    this.column = column;
    this.earlier = earlier;
    this.later = later;
    this.first = Math.max(earlier.day(0), later.day(0));
    this.last = Math.min(earlier.lastDay(), later.lastDay());
    for (int at = 0, laterAt = 0;
        first <= last && (at < earlier.size() || laterAt < later.size()); ) {
      int day = at < earlier.size() ? earlier.day(at) : Integer.MAX_VALUE;
      int laterDay = laterAt < later.size() ? later.day(laterAt) : Integer.MAX_VALUE;
      add(Math.min(day, laterDay), day <= laterDay ? at++ : -1, laterDay <= day ? laterAt++ : -1);
    }
  }

  /** The records that the one with fewer has on the shared dates. */
  long shared() {
    return Math.min(sharedOfEarlier, sharedOfLater);
  }

  boolean hasFurtherDates() {
    return earlier.firstDay() != later.firstDay() || earlier.lastDay() != later.lastDay();
  }

  boolean reachesBackYears() {
    int start = Math.max(earlier.firstDay(), later.firstDay());
    return Math.max(earlier.lastDay(), later.lastDay()) - start > DAYS_OF_YEARS;
  }

  boolean hasSameUndatedRecords() {
    return earlier.undated() == later.undated() && earlier.undatedHash() == later.undatedHash();
  }

  /**
   * @param at the day's index in the earlier sheet, or -1; likewise {@code laterAt}
   */
  private void add(int day, int at, int laterAt) {
    int count = at < 0 ? 0 : earlier.count(at);
    int laterCount = laterAt < 0 ? 0 : later.count(laterAt);
    if (day < first || day > last) {
      before += day < first ? count : 0;
      after += day > last ? laterCount : 0;
      return;
    }
    sharedOfEarlier += count;
    sharedOfLater += laterCount;
    left += Math.max(0, count - laterCount);
    if (count == laterCount) {
      equalCounts += count;
      long amounts = earlier.amountsHash(at);
      equalAmounts += amounts != 0 && amounts == later.amountsHash(laterAt) ? count : 0;
    }
    if (count == laterCount && earlier.hash(at) == later.hash(laterAt)) {
      equalDays.add(day);
      equalRecords += count;
    } else if (0 < count && count < laterCount && isCutOn(day, earlier, later)) {
      partialInEarlier.add(day);
    } else if (0 < laterCount && laterCount < count && isCutOn(day, later, earlier)) {
      partialInLater.add(day);
    } else {
      differingDays++;
    }
  }

  /** Whether a sheet starts or ends on a day, as a download at noon does, and the other goes on. */
  private static boolean isCutOn(int day, DayDigests sheet, DayDigests other) {
    return (day == sheet.lastDay() && other.lastDay() > day)
        || (day == sheet.firstDay() && other.firstDay() < day);
  }
}
