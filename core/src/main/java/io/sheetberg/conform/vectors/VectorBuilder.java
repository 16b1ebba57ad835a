package io.sheetberg.conform.vectors;

import io.sheetberg.conform.result.Vector;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.CellText;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One column of the batch being filled. A record's place is written over until it is valid. */
public final class VectorBuilder {
  private static final int LONG_DIGITS = 18;

  private final ColumnType type;
  private final boolean isText;
  private final boolean isWide;
  private long[] longs = {};
  private boolean[] present = {};
  private @Nullable String[] texts = {};
  private @Nullable BigDecimal[] decimals = {};

  public VectorBuilder(ColumnType type) {
    this.type = type;
    this.isText = type.kind() == ColumnType.Kind.STRING;
    this.isWide = isWide(type);
  }

  /** Whether the type's values need more than 64 bits. */
  public static boolean isWide(ColumnType type) {
    return type.precision() > LONG_DIGITS;
  }

  public boolean isText() {
    return isText;
  }

  /** Takes new arrays, since the sink may keep the old ones. */
  public void start(int capacity) {
    if (isText) {
      texts = new String[capacity];
    } else if (isWide) {
      decimals = new BigDecimal[capacity];
    } else {
      longs = new long[capacity];
      present = new boolean[capacity];
    }
  }

  Vector vector() {
    if (isText) {
      return new Vector.Texts(texts);
    }
    return isWide ? new Vector.Decimals(decimals) : new Vector.Longs(longs, present);
  }

  public void set(int at, long value) {
    longs[at] = value;
    present[at] = true;
  }

  public void set(int at, String value) {
    texts[at] = value;
  }

  public void set(int at, BigDecimal value) {
    decimals[at] = value;
  }

  public void clear(int at) {
    if (isText) {
      texts[at] = null;
    } else if (isWide) {
      decimals[at] = null;
    } else {
      present[at] = false;
    }
  }

  public boolean isNull(int at) {
    if (isText) {
      return texts[at] == null;
    }
    return isWide ? decimals[at] == null : !present[at];
  }

  public long bits(int at) {
    return longs[at];
  }

  /** The value as a check takes it. */
  public @Nullable Object value(int at) {
    if (isNull(at)) {
      return null;
    }
    return switch (type.kind()) {
      case STRING -> texts[at];
      case LONG -> longs[at];
      case DOUBLE -> Double.longBitsToDouble(longs[at]);
      case DECIMAL -> isWide ? decimals[at] : BigDecimal.valueOf(longs[at], type.scale());
      case BOOLEAN -> longs[at] != 0;
      case DATE -> Instant.ofEpochMilli(longs[at] * CellText.DAY_MILLIS);
      case TIMESTAMP -> Instant.ofEpochMilli(longs[at]);
    };
  }

  /** A hash of all the value's bits; 0 for null. */
  public long hash(int at) {
    if (isNull(at)) {
      return 0;
    }
    return isText || isWide ? Hashes.of(String.valueOf(value(at))) : Hashes.mix(longs[at]);
  }
}
