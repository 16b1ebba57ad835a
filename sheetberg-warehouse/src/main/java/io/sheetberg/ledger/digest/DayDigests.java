package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.values.PeriodLabels;

/**
 * A sheet's records by the day in one date column: how many each day has, and a hash of them. Two
 * sheets have the same records on a day if its count and hash are equal. Days count from 1970.
 *
 * @param packed three numbers for each day that has records, in ascending order of days: the day
 *     and its count, the sum of its records' hashes, and the sum of their amounts' hashes
 * @param firstDay the earliest day of all; only the latest {@link #MOST_DAYS} are in {@code packed}
 * @param undated how many records have no date
 * @param undatedHash the sum of their hashes
 */
public record DayDigests(
    @JsonProperty("days") ImmutableLongArray packed,
    @JsonProperty("firstDay") int firstDay,
    @JsonProperty("undated") long undated,
    @JsonProperty("undatedHash") long undatedHash) {

  /** Three years of daily records. */
  public static final int MOST_DAYS = 1_100;

  /** Stands for the records without a date, among days. */
  public static final int NO_DAY = Integer.MIN_VALUE;

  private static final int STRIDE = 3;

  public static void pack(
      ImmutableLongArray.Builder into, int day, long count, long hash, long amountsHash) {
    into.add((long) day << Integer.SIZE | count).add(hash).add(amountsHash);
  }

  /** How many days it lists; at least one. */
  public int size() {
    return packed.length() / STRIDE;
  }

  public int day(int index) {
    return (int) (packed.get(index * STRIDE) >> Integer.SIZE);
  }

  public int count(int index) {
    return (int) packed.get(index * STRIDE);
  }

  public long hash(int index) {
    return packed.get(index * STRIDE + 1);
  }

  public long amountsHash(int index) {
    return packed.get(index * STRIDE + 2);
  }

  /** Whether its days stand for labels such as {@code March}, which say nothing of the year. */
  public boolean lacksYears() {
    return firstDay <= PeriodLabels.NO_YEAR.end().toEpochDay();
  }

  public int lastDay() {
    return day(size() - 1);
  }
}
