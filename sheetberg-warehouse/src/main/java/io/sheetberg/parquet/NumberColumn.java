package io.sheetberg.parquet;

import io.sheetberg.conform.result.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.iceberg.DoubleFieldMetrics;
import org.apache.iceberg.FieldMetrics;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;

/**
 * A column of any type that fits 64 bits, in plain encoding. A sheet's numbers mostly outgrow a
 * dictionary, and zstd takes out what repeats.
 */
final class NumberColumn extends FlatColumn {
  private static final int LONG_DIGITS = 18;
  private static final int TIMESTAMP_DIGITS = 6;
  private static final int THOUSAND = 1000;

  private final Type type;
  private final DoubleFieldMetrics.Builder doubles;
  private long[] values = new long[16];
  private int count;

  NumberColumn(Types.NestedField field, int position, ColumnDescriptor descriptor) {
    super(field.name(), position, descriptor);
    this.type = field.type();
    this.doubles = new DoubleFieldMetrics.Builder(field.fieldId());
  }

  static boolean takes(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN, INTEGER, DATE, LONG, DOUBLE, TIMESTAMP -> true;
      case DECIMAL -> ((Types.DecimalType) type).precision() <= LONG_DIGITS;
      default -> false;
    };
  }

  @Override
  void addValue(RowData row, int at) {
    makeRoom(1);
    values[count++] =
        switch (type.typeId()) {
          case BOOLEAN -> row.getBoolean(at) ? 1 : 0;
          case INTEGER, DATE -> row.getInt(at);
          case DOUBLE -> Double.doubleToRawLongBits(row.getDouble(at));
          case TIMESTAMP -> micros(row.getTimestamp(at, TIMESTAMP_DIGITS));
          case DECIMAL -> unscaled(row, at, (Types.DecimalType) type);
          default -> row.getLong(at);
        };
  }

  @Override
  void addValues(Vector vector, int size) {
    long[] longs = ((Vector.Longs) vector).values();
    boolean[] present = ((Vector.Longs) vector).present();
    long unit = type.typeId() == Type.TypeID.TIMESTAMP ? THOUSAND : 1;
    makeRoom(size);
    for (int record = 0; record < size; record++) {
      if (present[record]) {
        values[count++] = longs[record] * unit;
      } else {
        addNull(record);
      }
    }
  }

  @Override
  Encoded takeValues(Statistics<?> statistics) {
    byte[] bytes =
        switch (descriptor().getPrimitiveType().getPrimitiveTypeName()) {
          case BOOLEAN -> booleans(statistics);
          case INT32 -> integers(statistics);
          case DOUBLE -> doubles(statistics);
          default -> longs(statistics);
        };
    count = 0;
    return new Encoded(Encoding.PLAIN, BytesInput.from(bytes));
  }

  @Override
  long heldBytes() {
    return (long) count * Long.BYTES;
  }

  /** Parquet does not count NaNs, and its bounds may hold them. */
  @Override
  Stream<FieldMetrics<?>> metrics(long rowsInFile) {
    if (type.typeId() != Type.TypeID.DOUBLE) {
      return Stream.empty();
    }
    DoubleFieldMetrics seen = doubles.build();
    return Stream.of(
        new FieldMetrics<>(
            seen.id(),
            rowsInFile,
            rowsInFile - seen.valueCount(),
            seen.nanValueCount(),
            seen.lowerBound(),
            seen.upperBound()));
  }

  private byte[] booleans(Statistics<?> statistics) {
    byte[] bits = new byte[(count + Byte.SIZE - 1) / Byte.SIZE];
    for (int at = 0; at < count; at++) {
      bits[at / Byte.SIZE] |= (byte) (values[at] << (at % Byte.SIZE));
    }
    bounds().forEach(bound -> statistics.updateStats(bound != 0));
    return bits;
  }

  private byte[] integers(Statistics<?> statistics) {
    byte[] bytes = new byte[count * Integer.BYTES];
    ByteBuffer buffer = littleEndian(bytes);
    for (int at = 0; at < count; at++) {
      buffer.putInt((int) values[at]);
    }
    bounds().forEach(bound -> statistics.updateStats((int) bound));
    return bytes;
  }

  private byte[] longs(Statistics<?> statistics) {
    bounds().forEach(statistics::updateStats);
    return eightBytesEach();
  }

  private byte[] doubles(Statistics<?> statistics) {
    for (int at = 0; at < count; at++) {
      double value = Double.longBitsToDouble(values[at]);
      statistics.updateStats(value);
      doubles.addValue(value);
    }
    return eightBytesEach();
  }

  private byte[] eightBytesEach() {
    byte[] bytes = new byte[count * Long.BYTES];
    littleEndian(bytes).asLongBuffer().put(values, 0, count);
    return bytes;
  }

  private LongStream bounds() {
    long least = Long.MAX_VALUE;
    long most = Long.MIN_VALUE;
    for (int at = 0; at < count; at++) {
      least = Math.min(least, values[at]);
      most = Math.max(most, values[at]);
    }
    return count == 0 ? LongStream.empty() : LongStream.of(least, most);
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private void makeRoom(int more) {
    if (count + more > values.length) {
      values = Arrays.copyOf(values, Math.max(count + more, count * 2));
    }
  }

  private static long micros(TimestampData time) {
    return time.getMillisecond() * THOUSAND + time.getNanoOfMillisecond() / THOUSAND;
  }

  private static long unscaled(RowData row, int at, Types.DecimalType decimal) {
    return row.getDecimal(at, decimal.precision(), decimal.scale()).toUnscaledLong();
  }
}
