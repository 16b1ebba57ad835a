package io.sheetberg.load.digest;

import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.ledger.digest.DayDigests;
import java.util.Optional;
import java.util.TreeMap;

/** Builds the {@link DayDigests} of one date column. */
final class DayCounter {
  private static final int PAGE_BITS = 6;
  private static final int PAGE_DAYS = 1 << PAGE_BITS;
  private static final int RECENT_PAGES = 64;

  /** For each run of 64 days: each day's count, hash and hash of amounts. */
  private final TreeMap<Integer, long[]> pages = new TreeMap<>();

  // Eleven years of pages are found without a search, in whatever order the records come.
  private final long[][] recent = new long[RECENT_PAGES][];
  private final int[] recentNumbers = new int[RECENT_PAGES];

  private long dated;
  private long undatedHash;

  void add(int[] days, long[] hashes, long[] amounts) {
    for (int record = 0; record < days.length; record++) {
      int day = days[record];
      if (day == DayDigests.NO_DAY) {
        undatedHash += hashes[record];
      } else {
        long[] page = page(day >> PAGE_BITS);
        int at = 3 * (day & (PAGE_DAYS - 1));
        page[at]++;
        page[at + 1] += hashes[record];
        page[at + 2] += amounts[record];
        dated++;
      }
    }
  }

  /** Empty unless most of the sheet's records have a date. */
  Optional<DayDigests> finish(long records) {
    if (dated * 2 <= records) {
      return Optional.empty();
    }
    ImmutableLongArray.Builder all = ImmutableLongArray.builder();
    pages.forEach(
        (number, page) -> {
          for (int at = 0; at < page.length; at += 3) {
            if (page[at] > 0) {
              int day = number * PAGE_DAYS + at / 3;
              DayDigests.pack(all, day, page[at], page[at + 1], page[at + 2]);
            }
          }
        });
    ImmutableLongArray packed = all.build();
    int firstDay = new DayDigests(packed, 0, 0, 0).day(0);
    int from = Math.max(0, packed.length() - 3 * DayDigests.MOST_DAYS);
    ImmutableLongArray latest = packed.subArray(from, packed.length()).trimmed();
    return Optional.of(new DayDigests(latest, firstDay, records - dated, undatedHash));
  }

  private long[] page(int number) {
    int slot = number & (RECENT_PAGES - 1);
    if (recent[slot] == null || recentNumbers[slot] != number) {
      recent[slot] = pages.computeIfAbsent(number, unused -> new long[3 * PAGE_DAYS]);
      recentNumbers[slot] = number;
    }
    return recent[slot];
  }
}
