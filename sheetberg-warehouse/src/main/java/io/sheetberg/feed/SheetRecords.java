package io.sheetberg.feed;

import com.google.common.collect.Comparators;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.ledger.digest.DayDigests;
import io.sheetberg.ledger.digest.RecordDigest;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.digest.SheetKey;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.Period;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The records that one sheet of a version gives one table, as they are compared with others. */
public record SheetRecords(
    AcceptedVersion version, RecordDigest digest, SheetFingerprint fingerprint) {

  /**
   * The order of a feed, in which the first sheet that has a record keeps it. It does not depend on
   * the order of arrival.
   */
  public static final Comparator<SheetRecords> OLDEST_FIRST =
      Comparator.comparingLong(SheetRecords::end)
          .thenComparingInt(SheetRecords::lastDay)
          .thenComparing(
              sheet -> sheet.version.period(),
              Comparators.emptiesFirst(Comparator.<Period>naturalOrder()))
          .thenComparing(SheetRecords::path)
          .thenComparing(sheet -> sheet.key().sheet());

  /** The sheets of a contribution that have valid records. */
  static List<SheetRecords> of(AcceptedVersion version, TableContribution contribution) {
    List<SheetRecords> sheets = new ArrayList<>();
    for (RecordDigest digest : contribution.digests()) {
      List<SheetFingerprint> blocks =
          contribution.sheets().stream()
              .filter(block -> block.sheet().equals(digest.key().sheet()))
              .filter(block -> Objects.equals(block.period(), digest.key().period()))
              .toList();
      if (digest.count() > 0 && !blocks.isEmpty()) {
        Sketch sketch = digest.sketch() != null ? digest.sketch() : union(blocks);
        sheets.add(new SheetRecords(version, digest, blocks.get(0).withSketch(sketch)));
      }
    }
    return sheets;
  }

  public String path() {
    return version.file().path();
  }

  public SheetKey key() {
    return digest.key();
  }

  public boolean sharesPeriodWith(SheetRecords other) {
    return fingerprint.sharesPeriodWith(other.fingerprint);
  }

  /** Whether the version is known to be a snapshot in this table. */
  public boolean isSnapshot() {
    return version.file().placement().snapshots().containsKey(key().table());
  }

  /** The last day of its period, or else of its records. */
  public long end() {
    return period().map(period -> period.end().toEpochDay()).orElse((long) lastDay());
  }

  Optional<Period> period() {
    return fingerprint.span();
  }

  /**
   * Whether its dates and another's bounds overlap in some column. Its own fingerprint would not
   * do, since that has the bounds of only the records that it does not omit.
   */
  boolean sharesDatesWith(SheetFingerprint other) {
    return other.dates().entrySet().stream()
        .anyMatch(
            column -> {
              DayDigests days = digest.dated().get(column.getKey());
              return days != null
                  && !column
                      .getValue()
                      .isApartFrom(
                          new SheetFingerprint.Days(
                              LocalDate.ofEpochDay(days.firstDay()).toString(),
                              LocalDate.ofEpochDay(days.lastDay()).toString()));
            });
  }

  /** An estimate from the sketches, which is exact for small sheets. */
  long recordsSharedWith(SheetRecords other) {
    Sketch.Overlap overlap = fingerprint.sketch().overlap(other.fingerprint.sketch());
    boolean isExact =
        overlap.own() == fingerprint.sketch().size()
            && overlap.own() < SheetFingerprint.STORED_HASHES;
    return isExact || overlap.own() == 0
        ? overlap.shared()
        : digest.count() * overlap.shared() / overlap.own();
  }

  private int lastDay() {
    return digest.dated().values().stream().mapToInt(DayDigests::lastDay).min().orElse(0);
  }

  private static Sketch union(List<SheetFingerprint> blocks) {
    if (blocks.size() == 1) {
      return blocks.get(0).sketch();
    }
    Sketch.Builder union = new Sketch.Builder(SheetFingerprint.STORED_HASHES);
    blocks.forEach(block -> union.add(block.sketch()));
    return union.build();
  }
}
