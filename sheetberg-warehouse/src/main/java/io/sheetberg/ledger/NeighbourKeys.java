package io.sheetberg.ledger;

import com.google.common.hash.Hashing;
import io.sheetberg.conform.vectors.Hashes;
import io.sheetberg.ledger.digest.ColumnUnit;
import io.sheetberg.ledger.digest.DayDigests;
import io.sheetberg.ledger.digest.RecordDigest;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.Omission;
import io.sheetberg.ledger.entry.Placement;
import io.sheetberg.ledger.entry.TableContribution;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * The keys under which files that may share records find each other: their periods and months, and
 * hashes of some of their records and days. Many senders can fill a period or a month beyond what
 * the index keeps; the hashes tell those apart.
 */
final class NeighbourKeys {
  /** A table with half of another's records has one of its 8 smallest hashes, 255 times in 256. */
  private static final int INDEXED_HASHES = 8;

  private static final int PROBED_HASHES = 128;
  private static final int MOST_MONTHS = 36;
  private static final int DAYS_IN_A_MONTH = 32;

  private NeighbourKeys() {}

  /** The keys under which versions are indexed. */
  static Set<Long> of(List<AcceptedVersion> versions) {
    Set<Long> keys = new HashSet<>();
    for (AcceptedVersion version : versions) {
      for (TableContribution contribution : version.contributions()) {
        if (contribution.isShown()) {
          add(contribution, version.file().placement(), keys);
        }
      }
    }
    return keys;
  }

  /** The keys to search for files that share a day, a month or a whole sheet. */
  static LongStream ofDigests(TableContribution contribution) {
    long table = key(contribution.table(), "");
    LongStream.Builder keys = LongStream.builder();
    for (RecordDigest digest : contribution.digests()) {
      keys.add(table + digest.hash());
      ambiguousMonths(table, digest).forEach(keys::add);
      for (DayDigests days : digest.dated().values()) {
        for (int at = 0; at < days.size(); at++) {
          keys.add(table + days.hash(at));
          if (at == 0 || month(days.day(at)) != month(days.day(at - 1))) {
            keys.add(table + Hashes.mix(month(days.day(at))));
          }
        }
      }
    }
    return keys.build();
  }

  /**
   * The keys to search for files of a sheet's period, or of a wider or narrower one.
   *
   * @param hasNarrower whether the table has files of a finer kind of period
   * @param isCrowded whether the period has more files than the index keeps
   */
  static LongStream ofPeriod(
      String table, SheetFingerprint sheet, boolean hasNarrower, boolean isCrowded) {
    LongStream wider =
        sheet.span().stream()
            .flatMap(span -> span.enclosing().stream())
            .mapToLong(period -> key(table, period.toString()));
    LongStream keys = LongStream.concat(LongStream.of(period(table, sheet)), wider);
    if (hasNarrower) {
      // A fiscal year's months lie in two years.
      keys = LongStream.concat(keys, records(table, year(sheet) - 1, sheet, Integer.MAX_VALUE));
      return LongStream.concat(keys, records(table, year(sheet), sheet, Integer.MAX_VALUE));
    }
    return isCrowded
        ? LongStream.concat(keys, records(table, year(sheet), sheet, PROBED_HASHES))
        : keys;
  }

  /** The keys to search for the files that last stated the units of a contribution's columns. */
  static LongStream ofUnits(TableContribution contribution) {
    LongStream stated =
        contribution.units().stream()
            .flatMapToLong(
                unit ->
                    LongStream.of(
                        unit(contribution, unit, "currency"), unit(contribution, unit, "")));
    return LongStream.concat(LongStream.of(key(contribution.table(), "latest")), stated);
  }

  static long period(String table, SheetFingerprint sheet) {
    return key(table, String.valueOf(sheet.period()));
  }

  private static void add(TableContribution contribution, Placement placement, Set<Long> keys) {
    String name = contribution.table();
    long table = key(name, "");
    keys.add(key(name, "latest"));
    for (ColumnUnit unit : contribution.units()) {
      if (unit.currency() != null) {
        keys.add(unit(contribution, unit, "currency"));
      }
      if (unit.scale() != 0 || unit.percent() != null) {
        keys.add(unit(contribution, unit, ""));
      }
    }
    for (SheetFingerprint sheet : contribution.sheets()) {
      keys.add(period(name, sheet));
      records(name, year(sheet), sheet, INDEXED_HASHES).forEach(keys::add);
      if (contribution.digests().isEmpty()) {
        sheet
            .dates()
            .values()
            .forEach(days -> months(days).forEach(month -> keys.add(table + Hashes.mix(month))));
      }
    }
    for (RecordDigest digest : contribution.digests()) {
      Optional<Omission> omission = placement.omission(digest.key());
      if (omission.filter(Omission::coversWholeSheet).isEmpty()) {
        keys.add(table + digest.hash());
        ambiguousMonths(table, digest).forEach(keys::add);
        long[] omitted = omission.map(its -> its.days().toArray()).orElse(new long[0]);
        digest
            .dated()
            .forEach(
                (column, days) -> {
                  if (omission.map(its -> its.dateColumn().equals(column)).orElse(true)) {
                    addDays(table, days, omitted, keys);
                  }
                });
      }
    }
  }

  /**
   * Indexes only the days whose records count in this sheet, so that a day of a cumulative feed has
   * one file under it. Their hashes are sampled: the first two, the last, and one in each month.
   */
  private static void addDays(long table, DayDigests days, long[] omitted, Set<Long> keys) {
    int counted = 0;
    int last = -1;
    for (int at = 0; at < days.size(); at++) {
      if (Arrays.binarySearch(omitted, days.day(at)) < 0) {
        boolean startsMonth = keys.add(table + Hashes.mix(month(days.day(at))));
        if (counted++ < 2 || startsMonth) {
          keys.add(table + days.hash(at));
        }
        last = at;
      }
    }
    if (last >= 0) {
      keys.add(table + days.hash(last));
    }
  }

  /** The keys of the months in which a sheet's ambiguous dates may lie. */
  private static LongStream ambiguousMonths(long table, RecordDigest digest) {
    return digest.readings().stream()
        .flatMapToLong(reading -> reading.days().stream())
        .map(day -> table + Hashes.mix(month(day)));
  }

  private static LongStream months(SheetFingerprint.Days days) {
    long last = month(days.last());
    return LongStream.rangeClosed(Math.max(month(days.first()), last - MOST_MONTHS), last);
  }

  private static long month(String isoDate) {
    return isoDate.matches("\\d{4}-\\d\\d-\\d\\d.*")
        ? month(LocalDate.parse(isoDate.substring(0, 10)).toEpochDay())
        : 0;
  }

  /** Runs of 32 days serve as well as the calendar's months. */
  private static long month(long day) {
    return Math.floorDiv(day, DAYS_IN_A_MONTH);
  }

  private static long unit(TableContribution contribution, ColumnUnit unit, String aspect) {
    return key(contribution.table(), "unit of " + unit.measure() + " " + aspect);
  }

  private static LongStream records(String table, int year, SheetFingerprint sheet, int hashes) {
    long base = key(table, "records of " + year);
    return Arrays.stream(sheet.sketch().hashes()).limit(hashes).mapToLong(hash -> base + hash);
  }

  private static int year(SheetFingerprint sheet) {
    return sheet.span().map(span -> span.end().getYear()).orElse(0);
  }

  private static long key(String table, String group) {
    return Hashing.farmHashFingerprint64().hashUnencodedChars(table + "/" + group).asLong();
  }
}
