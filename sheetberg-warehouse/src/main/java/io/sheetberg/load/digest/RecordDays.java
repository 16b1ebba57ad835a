package io.sheetberg.load.digest;

import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.ledger.digest.DayDigests;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.PeriodLabels;
import io.sheetberg.workbook.CellText;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The day of each record, from a column of dates, of timestamps or of {@link PeriodLabels}. */
final class RecordDays {
  /** A column with more labels than ten years have days holds something else. */
  private static final int MOST_LABELS = 4_000;

  private final Map<Object, Integer> labels = new HashMap<>();

  /** The places of the columns that date the records. Labels serve only where no dates do. */
  static List<Integer> columns(List<BusinessColumn> columns) {
    List<Integer> dates =
        IntStream.range(0, columns.size()).filter(at -> columns.get(at).isDate()).boxed().toList();
    return dates.isEmpty()
        ? IntStream.range(0, columns.size())
            .filter(at -> PeriodLabels.areIn(columns.get(at).name()))
            .boxed()
            .toList()
        : dates;
  }

  /** {@link DayDigests#NO_DAY} for a record that has none. */
  int[] of(RecordBatch batch, int column) {
    Vector vector = batch.vectors().get(column);
    ColumnType type = batch.target().columns().get(column).type();
    int[] days = new int[batch.size()];
    if (batch.target().columns().get(column).isDate()) {
      Vector.Longs dates = (Vector.Longs) vector;
      boolean isDay = type.equals(ColumnType.DATE);
      for (int record = 0; record < days.length; record++) {
        long value = dates.values()[record];
        long day = isDay ? value : Math.floorDiv(value, CellText.DAY_MILLIS);
        days[record] = dates.present()[record] ? (int) day : DayDigests.NO_DAY;
      }
    } else {
      for (int record = 0; record < days.length; record++) {
        days[record] = ofLabel(cell(vector, type, record));
      }
    }
    return days;
  }

  /** A cell's text or whole number; null for anything else. */
  static @Nullable Object cell(Vector vector, ColumnType type, int record) {
    if (vector instanceof Vector.Texts texts) {
      return texts.text(record);
    }
    if (!(vector instanceof Vector.Longs longs) || !longs.present()[record]) {
      return null;
    }
    if (type.equals(ColumnType.DOUBLE)) {
      double number = Double.longBitsToDouble(longs.values()[record]);
      return number == Math.rint(number) ? Long.valueOf((long) number) : null;
    }
    return type.equals(ColumnType.LONG) ? Long.valueOf(longs.values()[record]) : null;
  }

  private int ofLabel(@Nullable Object label) {
    if (label != null && labels.size() < MOST_LABELS && !labels.containsKey(label)) {
      LocalDate day = PeriodLabels.day(label.toString());
      labels.put(label, day == null ? DayDigests.NO_DAY : (int) day.toEpochDay());
    }
    return labels.getOrDefault(label, DayDigests.NO_DAY);
  }
}
