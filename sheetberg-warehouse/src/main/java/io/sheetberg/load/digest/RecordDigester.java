package io.sheetberg.load.digest;

import com.google.common.primitives.ImmutableLongArray;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.InvalidRecord;
import io.sheetberg.conform.result.RecordBatch;
import io.sheetberg.conform.result.SheetResult;
import io.sheetberg.conform.result.Sketch;
import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.conform.vectors.ColumnStatsCollector;
import io.sheetberg.conform.vectors.Hashes;
import io.sheetberg.ledger.digest.ColumnDigests;
import io.sheetberg.ledger.digest.DateReading;
import io.sheetberg.ledger.digest.DayDigests;
import io.sheetberg.ledger.digest.RecordDigest;
import io.sheetberg.ledger.digest.SheetKey;
import io.sheetberg.ledger.entry.Placement.Projection;
import io.sheetberg.values.ColumnType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds a {@link RecordDigest}. The ledger stores these hashes, so they must not change. */
final class RecordDigester {
  private static final int MOST_DATE_COLUMNS = 3;
  private static final int MOST_INVALID = 200;
  private static final int FEWEST_ROW_NUMBERS = 5;

  private final SheetKey key;
  private final @Nullable Projection projection;
  private final Map<Integer, MinHash> columns = new TreeMap<>();
  private final Map<String, DayCounter> dated = new TreeMap<>();
  private final SortedSet<Long> invalid = new TreeSet<>();
  private final Sketch.Builder sketch = new Sketch.Builder(SheetResult.SKETCH_SIZE);
  private final ImmutableLongArray.Builder ofOneDay = ImmutableLongArray.builder();
  private final RecordDays recordDays = new RecordDays();
  private @Nullable String rowNumbers;
  private String ambiguousColumn = "";
  private List<DateReading> readings = List.of();
  private long count;
  private long hash;

  /** The smallest hash of a column's values in each lane. */
  private static final class MinHash {
    final String type;
    final long[] smallest = new long[ColumnDigests.LANES];

    MinHash(ColumnType type) {
      this.type = type.toString();
      Arrays.fill(smallest, Long.MAX_VALUE);
    }
  }

  RecordDigester(SheetKey key, @Nullable Projection projection) {
    this.key = key;
    this.projection = projection;
  }

  /** Its cells' texts decide, so the same record has the same hash on another row. */
  static long hash(InvalidRecord record) {
    long sum = 0;
    for (String text : record.raw().values()) {
      sum += text.isEmpty() ? 0 : Hashes.of(text);
    }
    return sum;
  }

  static long valueHash(String column, long value) {
    return Hashes.mix(value + salt(column));
  }

  static long unreadHash(String column, String text) {
    return Hashes.of(column + text);
  }

  static long recordHash(long sumOfCells) {
    return Hashes.mix(sumOfCells);
  }

  private static long salt(String column) {
    return Hashes.mix(ColumnDigests.key(column));
  }

  void add(InvalidRecord record) {
    if (invalid.size() < MOST_INVALID) {
      invalid.add(hash(record));
    }
  }

  void add(RecordBatch batch) {
    List<Integer> dating = RecordDays.columns(batch.target().columns());
    if (count == 0 && !dating.contains(0) && startsWithRowNumbers(batch)) {
      rowNumbers = batch.target().columns().get(0).name();
    }
    long[] records = new long[batch.size()];
    long[] amounts = new long[batch.size()];
    for (int index = 0; index < batch.vectors().size(); index++) {
      BusinessColumn column = batch.target().columns().get(index);
      int columnKey = ColumnDigests.key(column.name());
      if (isWanted(column.name())) {
        MinHash values = columns.computeIfAbsent(columnKey, unused -> new MinHash(column.type()));
        long[] sums = ColumnStatsCollector.isNumeric(column.type()) ? amounts : records;
        addCells(batch.vectors().get(index), salt(column.name()), sums, values.smallest);
      }
    }
    batch
        .unread()
        .forEach(
            (record, texts) ->
                texts.forEach(
                    (column, text) ->
                        records[record] += isWanted(column) ? unreadHash(column, text) : 0));
    if (readings.isEmpty() && !batch.unread().isEmpty()) {
      readAmbiguousDates(batch, dating, records, amounts);
    }
    for (int record = 0; record < records.length; record++) {
      records[record] = recordHash(records[record] + amounts[record]);
      hash += records[record];
    }
    count += records.length;
    addDays(batch, dating, records, amounts);
    if (isOnSomeColumns()) {
      Arrays.stream(records).forEach(record -> sketch.add((int) (record >>> 33)));
    }
  }

  RecordDigest finish() {
    ImmutableLongArray.Builder filled = ImmutableLongArray.builder();
    columns.forEach(
        (column, values) -> {
          if (Arrays.stream(values.smallest).anyMatch(lane -> lane != Long.MAX_VALUE)) {
            ColumnDigests.pack(filled, column, values.type, values.smallest);
          }
        });
    Map<String, DayDigests> days = new TreeMap<>();
    dated.forEach(
        (column, counter) -> counter.finish(count).ifPresent(found -> days.put(column, found)));
    return new RecordDigest(
        key,
        count,
        hash,
        new ColumnDigests(filled.build().trimmed()),
        days,
        days.containsKey(ambiguousColumn) ? List.of() : readings,
        ImmutableLongArray.copyOf(invalid),
        isOnSomeColumns() ? sketch.build() : null,
        projection == null ? null : ofOneDay.build());
  }

  private void readAmbiguousDates(
      RecordBatch batch, List<Integer> dating, long[] records, long[] amounts) {
    DateReader reader = new DateReader(batch);
    for (int index : dating) {
      BusinessColumn column = batch.target().columns().get(index);
      if (reader.hasAmbiguousDates(column)) {
        long[] sums = new long[records.length];
        Arrays.setAll(sums, record -> records[record] + amounts[record]);
        ambiguousColumn = column.name();
        readings = reader.readings(column, recordDays.of(batch, index), sums);
        return;
      }
    }
  }

  private boolean isOnSomeColumns() {
    return projection != null && !projection.columns().isEmpty();
  }

  private boolean isWanted(String column) {
    return !column.equals(rowNumbers)
        && (projection == null
            || projection.columns().isEmpty()
            || projection.columns().contains(ColumnDigests.key(column)));
  }

  /** Whether the first column counts 1, 2, 3. The same record has another number in each export. */
  private static boolean startsWithRowNumbers(RecordBatch batch) {
    return batch.size() >= FEWEST_ROW_NUMBERS
        && batch.vectors().size() > 2
        && IntStream.range(0, batch.size())
            .allMatch(
                record ->
                    Long.valueOf(record + 1L)
                        .equals(
                            RecordDays.cell(
                                batch.vectors().get(0),
                                batch.target().columns().get(0).type(),
                                record)));
  }

  private void addDays(RecordBatch batch, List<Integer> dating, long[] records, long[] amounts) {
    for (int index : dating) {
      String name = batch.target().columns().get(index).name();
      if (!columns.containsKey(ColumnDigests.key(name))
          || (dated.size() == MOST_DATE_COLUMNS && !dated.containsKey(name))) {
        continue;
      }
      int[] days = recordDays.of(batch, index);
      dated.computeIfAbsent(name, unused -> new DayCounter()).add(days, records, amounts);
      if (projection != null && projection.dateColumn().equals(name)) {
        for (int record = 0; record < days.length; record++) {
          if (days[record] == projection.day() || projection.day() == Projection.EVERY_DAY) {
            ofOneDay.add(records[record]);
          }
        }
      }
    }
  }

  private static void addCells(Vector vector, long salt, long[] sums, long[] smallest) {
    if (vector instanceof Vector.Longs longs) {
      long[] values = longs.values();
      boolean[] present = longs.present();
      for (int record = 0; record < sums.length; record++) {
        if (present[record]) {
          sums[record] += cellHash(values[record] + salt, smallest);
        }
      }
    } else if (vector instanceof Vector.Texts texts) {
      for (int record = 0; record < sums.length; record++) {
        int code = texts.codes()[record];
        if (code != TextPool.NULL) {
          sums[record] += cellHash(texts.pool().hash(code) + salt, smallest);
        }
      }
    } else if (vector instanceof Vector.Decimals decimals) {
      for (int record = 0; record < sums.length; record++) {
        Number number = decimals.values()[record];
        if (number != null) {
          sums[record] += cellHash(number.hashCode() + salt, smallest);
        }
      }
    }
  }

  private static long cellHash(long value, long[] smallest) {
    long mixed = Hashes.mix(value);
    int lane = (int) mixed & (ColumnDigests.LANES - 1);
    if (mixed < smallest[lane]) {
      smallest[lane] = mixed;
    }
    return mixed;
  }
}
