package io.sheetberg.feed;

import com.google.common.base.Suppliers;
import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.ledger.digest.DateReading;
import io.sheetberg.ledger.digest.DayDigests;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** Finds the records of a sheet with ambiguous dates in another sheet, in either order. */
final class AmbiguousOverlap {
  private AmbiguousOverlap() {}

  /**
   * Whether, in one order, the other sheet has over half of the records that fall on its days.
   *
   * @param hashesOfOther reads the other's file again, so it is asked only if they share a day
   */
  static boolean exists(
      SheetRecords sheet, SheetRecords other, Supplier<ImmutableLongArray> hashesOfOther) {
    Supplier<Set<Long>> dated = Suppliers.memoize(() -> Set.copyOf(hashesOfOther.get().asList()));
    Set<Long> datedDays = new HashSet<>();
    for (DayDigests column : other.digest().dated().values()) {
      for (int at = 0; at < column.size(); at++) {
        datedDays.add((long) column.day(at));
      }
    }
    List<DateReading> readings = sheet.digest().readings();
    List<DateReading> others = other.digest().readings();
    for (int order = 0; order < readings.size(); order++) {
      DateReading reading = readings.get(order);
      DateReading its = others.isEmpty() ? null : others.get(order);
      LongPredicate isItsDay =
          day -> datedDays.contains(day) || (its != null && its.days().contains(day));
      long onItsDays = reading.days().stream().filter(isItsDay).count();
      if (onItsDays > 0) {
        Set<Long> hashes = its == null ? dated.get() : Set.copyOf(its.hashes().asList());
        if (reading.hashes().stream().filter(hashes::contains).count() * 2 > onItsDays) {
          return true;
        }
      }
    }
    return false;
  }
}
