package io.sheetberg.load.digest;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.ColumnStatistics;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.SheetSink;
import io.sheetberg.conform.result.Target;
import io.sheetberg.conform.vectors.ColumnStatsCollector;
import io.sheetberg.ledger.entry.Omission;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Carries out an {@link Omission} on one table of a sheet: repeated records become skipped rows.
 */
final class RepeatFilter {
  /** Their {@code kind} in {@code ingest_skipped}. */
  static final String KIND = "repeated";

  private final Omission omission;
  private final SheetSink next;
  private final long[] days;
  private final List<String> names;
  private final List<ColumnStatsCollector> statistics;
  private final Multiset<String> unreadByColumn = HashMultiset.create();
  private final RecordDays recordDays = new RecordDays();
  private long keptUnread;
  private long skippedValid;
  private long skippedInvalid;

  RepeatFilter(Omission omission, Target target, SheetSink next) {
    this.omission = omission;
    this.next = next;
    this.days = omission.days().toArray();
    this.names = target.columns().stream().map(BusinessColumn::name).toList();
    this.statistics =
        target.columns().stream().map(column -> new ColumnStatsCollector(column.type())).toList();
  }

  void records(RecordBatch batch) {
    boolean[] isRepeated = repeated(batch);
    for (int record = 0; record < batch.size(); record++) {
      if (isRepeated[record]) {
        skippedValid++;
        next.skipped(batch.sourceRows()[record], KIND, "");
      }
    }
    int[] others = IntStream.range(0, batch.size()).filter(at -> !isRepeated[at]).toArray();
    if (others.length > 0) {
      RecordBatch kept = batch.select(others);
      for (int column = 0; column < statistics.size(); column++) {
        statistics.get(column).add(kept.vectors().get(column), kept.size());
      }
      keptUnread += kept.unread().size();
      kept.unread().values().forEach(texts -> unreadByColumn.addAll(texts.keySet()));
      next.records(kept);
    }
  }

  void invalid(Target target, InvalidRecord record) {
    if (omission.invalid().contains(RecordDigester.hash(record))) {
      skippedInvalid++;
      next.skipped(record.row(), KIND, "");
    } else {
      next.invalid(target, record);
    }
  }

  long skipped() {
    return skippedValid + skippedInvalid;
  }

  /** The table's counts and statistics without the repeated records. */
  SheetResult without(SheetResult whole) {
    long invalid = whole.rowsInvalid() - skippedInvalid;
    List<ColumnStatistics> columns = new ArrayList<>();
    for (ColumnStatistics column : whole.statistics()) {
      ColumnStatsCollector kept = statistics.get(names.indexOf(column.column()));
      if (invalid > 0 && column.invalidSum() != null) {
        kept.countExcluded(column.invalidSum());
      }
      ColumnStatistics left = kept.statistics(column.column(), column.symbol());
      columns.add(
          new ColumnStatistics(
              left.column(),
              left.nulls(),
              left.minimum(),
              left.maximum(),
              left.sum(),
              left.invalidSum(),
              unreadByColumn.count(column.column()),
              left.symbol()));
    }
    return new SheetResult(
        whole.sheet(),
        whole.target(),
        whole.rawTarget(),
        whole.reason(),
        whole.headerRows(),
        whole.headers(),
        whole.rowsValid() - skippedValid,
        invalid,
        keptUnread,
        Math.min(invalid, whole.rowsUnmatched()),
        whole.rowsSkipped() + skipped(),
        whole.totalsCheck(),
        columns,
        whole.sketch());
  }

  private boolean[] repeated(RecordBatch batch) {
    boolean[] isRepeated = new boolean[batch.size()];
    int column = names.indexOf(omission.dateColumn());
    if (omission.coversWholeSheet()) {
      Arrays.fill(isRepeated, true);
    } else if (column >= 0) {
      int[] dayOf = recordDays.of(batch, column);
      for (int record = 0; record < dayOf.length; record++) {
        isRepeated[record] = Arrays.binarySearch(days, dayOf[record]) >= 0;
      }
    }
    return isRepeated;
  }
}
