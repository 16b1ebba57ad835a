package io.sheetberg.coordinator.rules;

import com.google.common.base.CharMatcher;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.SourceName;
import java.util.List;
import java.util.Optional;

/**
 * Under {@code overwrite_partitions} by time alone, South's January would replace North's. Two
 * files are taken for different senders' if neither their names nor their records are alike.
 */
final class SenderRule {
  private SenderRule() {}

  static Optional<Verdict> hold(
      Ledger ledger, AcceptedVersion version, TableContribution contribution) {
    String table = contribution.table();
    boolean isByPeriod = contribution.partitionBy().equals(List.of(Lineage.PERIOD));
    if (!isByPeriod
        && !contribution.partitionBy().stream().allMatch(by -> isTime(by, contribution))) {
      return Optional.empty();
    }
    return contribution.partitions().keySet().stream()
        .flatMap(partition -> ledger.holding(table, partition))
        .flatMap(entry -> entry.shownVersions().stream())
        .filter(other -> other.shows(table))
        .filter(other -> isByPeriod || other.period().equals(version.period()))
        .filter(other -> !sender(other).equals(sender(version)))
        .filter(other -> !sharesRecords(contribution, other.contribution(table).orElseThrow()))
        .map(other -> other.file().path())
        .findFirst()
        .map(
            other ->
                new Verdict(
                    FileStatus.HELD,
                    "It has the period of %s, but another name and other records, so it looks like another sender's, and one would erase the other. Add the column that tells senders apart to the `partition_by` of table %s, or retract the other file."
                        .formatted(other, table),
                    other));
  }

  private static boolean isTime(String column, TableContribution contribution) {
    return column.equals(Lineage.PERIOD)
        || column.equals("period")
        || contribution.sheets().stream().anyMatch(sheet -> sheet.dates().containsKey(column));
  }

  /** Beside a period, a number in a name is a shop's. Without one, it counts the exports. */
  private static String sender(AcceptedVersion version) {
    String name = SourceName.of(version.file().routedAs()).table("");
    return version.file().periodOfName().isPresent()
        ? name
        : CharMatcher.anyOf("0123456789_").removeFrom(name);
  }

  /** Whether a quarter of some sheet's records are in both. */
  private static boolean sharesRecords(TableContribution own, TableContribution other) {
    for (SheetFingerprint sheet : own.sheets()) {
      for (SheetFingerprint its : other.sheets()) {
        Sketch.Overlap overlap = sheet.sketch().overlap(its.sketch());
        if (overlap.shared() * 4 > Math.min(overlap.own(), overlap.other())) {
          return true;
        }
      }
    }
    return false;
  }
}
