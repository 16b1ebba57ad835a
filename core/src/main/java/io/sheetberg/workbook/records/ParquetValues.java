package io.sheetberg.workbook.records;

import static io.sheetberg.workbook.CellText.DAY_MILLIS;

import com.google.common.base.Utf8;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Turns one Parquet column's stored values into what its logical type says they mean. */
final class ParquetValues extends PrimitiveConverter {
  /** Takes a value in the form that {@link CellType} describes. An empty text is null. */
  interface Sink {
    void add(CellType type, double number, @Nullable String text);

    /** Comes before the values of a row group that has a dictionary of texts. */
    default void setDictionary(@Nullable String[] texts) {}

    default void addFromDictionary(int id, @Nullable String text) {
      add(CellType.TEXT, 0, text);
    }
  }

  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long START_OF_YEAR_0 = -719_528 * DAY_MILLIS;
  private static final long START_OF_YEAR_10000 = 2_932_897 * DAY_MILLIS;

  private final PrimitiveType type;
  private final @Nullable LogicalTypeAnnotation meaning;
  private final Sink sink;
  private @Nullable String[] dictionary = {};

  ParquetValues(PrimitiveType type, Sink sink) {
    this.type = type;
    this.meaning = type.getLogicalTypeAnnotation();
    this.sink = sink;
  }

  @Override
  public boolean hasDictionarySupport() {
    return meaning instanceof StringLogicalTypeAnnotation;
  }

  @Override
  public void setDictionary(Dictionary texts) {
    dictionary = new String[texts.getMaxId() + 1];
    for (int id = 0; id < dictionary.length; id++) {
      dictionary[id] = text(texts.decodeToBinary(id));
    }
    sink.setDictionary(dictionary);
  }

  @Override
  public void addValueFromDictionary(int id) {
    sink.addFromDictionary(id, dictionary[id]);
  }

  @Override
  public void addBoolean(boolean value) {
    sink.add(CellType.BOOLEAN, value ? 1 : 0, null);
  }

  /** By its digits, so that 0.1 does not become 0.10000000149. */
  @Override
  public void addFloat(float value) {
    addDouble(Double.parseDouble(Float.toString(value)));
  }

  @Override
  public void addDouble(double value) {
    if (Double.isFinite(value)) {
      sink.add(CellType.NUMBER, value, null);
    } else {
      sink.add(CellType.ERROR, 0, Numbers.error(value));
    }
  }

  @Override
  public void addInt(int value) {
    addLong(isUnsigned() ? Integer.toUnsignedLong(value) : value);
  }

  @Override
  public void addLong(long value) {
    if (meaning instanceof DateLogicalTypeAnnotation) {
      addMoment(CellType.DATE, value * DAY_MILLIS);
    } else if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
      addMoment(CellType.DATETIME, millis(value, timestamp.getUnit()));
    } else if (meaning instanceof TimeLogicalTypeAnnotation time) {
      long millis = millis(value, time.getUnit());
      boolean withinDay = millis >= 0 && millis < DAY_MILLIS;
      sink.add(withinDay ? CellType.TIME : CellType.DURATION, (double) millis, null);
    } else if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      addDecimal(BigDecimal.valueOf(value, decimal.getScale()));
    } else if (value < 0 && isUnsigned()) {
      addDecimal(new BigDecimal(Long.toUnsignedString(value)));
    } else {
      sink.add(CellType.NUMBER, (double) value, Numbers.exact(value));
    }
  }

  @Override
  public void addBinary(Binary value) {
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      addDecimal(new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale()));
    } else if (type.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      ByteBuffer bytes = value.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
      long time = millis(bytes.getLong(), TimeUnit.NANOS);
      addMoment(CellType.DATETIME, (bytes.getInt() - JULIAN_DAY_OF_1970) * DAY_MILLIS + time);
    } else if (meaning instanceof Float16LogicalTypeAnnotation) {
      addDouble(Double.parseDouble(type.stringifier().stringify(value)));
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      sink.add(CellType.TEXT, 0, type.stringifier().stringify(value));
    } else {
      sink.add(CellType.TEXT, 0, text(value));
    }
  }

  private boolean isUnsigned() {
    return meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned();
  }

  private void addDecimal(BigDecimal value) {
    double nearest = value.doubleValue();
    sink.add(CellType.NUMBER, nearest, Numbers.exact(value, nearest));
  }

  private void addMoment(CellType kind, long millis) {
    if (millis >= START_OF_YEAR_0 && millis < START_OF_YEAR_10000) {
      sink.add(kind, (double) millis, null);
    } else {
      sink.add(CellType.ERROR, 0, "#NUM!");
    }
  }

  private static long millis(long value, TimeUnit unit) {
    long perMilli =
        switch (unit) {
          case MILLIS -> 1;
          case MICROS -> 1_000;
          case NANOS -> 1_000_000;
        };
    return Math.floorDiv(value, perMilli) + Math.floorMod(value, perMilli) * 2 / perMilli;
  }

  /** Older writers do not mark their strings, so any bytes that are UTF-8 count as text. */
  private static @Nullable String text(Binary value) {
    Limits.CELL_LENGTH.check(value.length());
    if (value.length() == 0) {
      return null;
    }
    String text = value.toStringUsingUTF8();
    return text.indexOf('\ufffd') < 0 || Utf8.isWellFormed(value.getBytes())
        ? text
        : Base64.getEncoder().encodeToString(value.getBytes());
  }
}
