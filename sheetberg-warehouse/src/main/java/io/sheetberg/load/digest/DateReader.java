package io.sheetberg.load.digest;

import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.ledger.digest.DateReading;
import io.sheetberg.ledger.digest.DayDigests;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.DateText;
import io.sheetberg.values.DayOrder;
import io.sheetberg.workbook.CellText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Reads both ways the dates that were left unread because either order fits: 03/04/2025. */
final class DateReader {
  private static final int MOST_RECORDS = 64;

  private final DateText date = new DateText();
  private final RecordBatch batch;

  DateReader(RecordBatch batch) {
    this.batch = batch;
  }

  boolean hasAmbiguousDates(BusinessColumn column) {
    return batch.unread().values().stream().anyMatch(texts -> readAmbiguous(column, texts));
  }

  /**
   * @param dating the column that dates the records
   * @param days each record's day in that column, where it has been read
   * @param sums the sum of the hashes of each record's cells, with the unread ones as texts
   */
  List<DateReading> readings(BusinessColumn dating, int[] days, long[] sums) {
    List<DateReading> readings = new ArrayList<>();
    for (DayOrder order : DayOrder.values()) {
      ImmutableLongArray.Builder readDays = ImmutableLongArray.builder();
      ImmutableLongArray.Builder hashes = ImmutableLongArray.builder();
      for (int record = 0; record < Math.min(sums.length, MOST_RECORDS); record++) {
        Map<String, String> texts = batch.unread().getOrDefault(record, Map.of());
        long day = days[record];
        long sum = sums[record];
        for (BusinessColumn column : batch.target().columns()) {
          if (readAmbiguous(column, texts)) {
            long millis = date.millis(order, DateText.USUAL_YEAR);
            long itsDay = Math.floorDiv(millis, CellText.DAY_MILLIS);
            long value = column.type().equals(ColumnType.DATE) ? itsDay : millis;
            sum -= RecordDigester.unreadHash(column.name(), texts.getOrDefault(column.name(), ""));
            sum += RecordDigester.valueHash(column.name(), value);
            day = column.equals(dating) ? itsDay : day;
          }
        }
        if (day != DayDigests.NO_DAY) {
          readDays.add(day);
          hashes.add(RecordDigester.recordHash(sum));
        }
      }
      readings.add(new DateReading(readDays.build(), hashes.build()));
    }
    return readings;
  }

  private boolean readAmbiguous(BusinessColumn column, Map<String, String> unread) {
    String text = unread.get(column.name());
    return column.isDate() && text != null && date.read(text) && date.isAmbiguous();
  }
}
