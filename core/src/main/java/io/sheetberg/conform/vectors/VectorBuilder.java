package io.sheetberg.conform.vectors;

import io.sheetberg.conform.result.TextPool;
import io.sheetberg.conform.result.Vector;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.CellText;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One column of the batch being filled. A record's place is written over until it is valid. */
public final class VectorBuilder {
  private static final int LONG_DIGITS = 18;

  /** A batch is the shorter the wider its table, so this bounds the memory of all its pools. */
  private static final int POOL_BYTES_PER_RECORD = 1536;

  private final ColumnType type;
  private final boolean isText;
  private final boolean isWide;
  private long[] longs = {};
  private boolean[] present = {};
  private int[] codes = {};
  private TextPool.Builder pool = new TextPool.Builder();
  private int capacity;

  /** Whether the batch has used a code again, so that the next should go on with its pool. */
  private boolean hasRepeats;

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

  /** How many records a batch has at most. */
  public int capacity() {
    return capacity;
  }

  /** The texts that a {@code string} column's {@link #bits} are the codes of. */
  public TextPool.Builder pool() {
    return pool;
  }

  /** Takes new arrays, since the sink may keep the old ones. */
  public void start(int capacity) {
    this.capacity = capacity;
    boolean hasRoom = pool.heldBytes() <= (long) capacity * POOL_BYTES_PER_RECORD;
    pool = hasRoom && (hasRepeats || !isText) ? pool : new TextPool.Builder();
    hasRepeats = false;
    if (isText) {
      codes = new int[capacity];
    } else if (isWide) {
      decimals = new BigDecimal[capacity];
    } else {
      longs = new long[capacity];
      present = new boolean[capacity];
    }
  }

  Vector vector() {
    if (isText) {
      return new Vector.Texts(codes, pool.build());
    }
    return isWide ? new Vector.Decimals(decimals) : new Vector.Longs(longs, present);
  }

  public void set(int at, long value) {
    longs[at] = value;
    present[at] = true;
  }

  public void set(int at, String value) {
    codes[at] = pool.add(value);
  }

  public void set(int at, BigDecimal value) {
    decimals[at] = value;
  }

  public void clear(int at) {
    if (isText) {
      codes[at] = TextPool.NULL;
    } else if (isWide) {
      decimals[at] = null;
    } else {
      present[at] = false;
    }
  }

  public boolean isNull(int at) {
    if (isText) {
      return codes[at] == TextPool.NULL;
    }
    return isWide ? decimals[at] == null : !present[at];
  }

  /** Sets a text that is in the {@link #pool} already. */
  public void setCode(int at, int code) {
    codes[at] = code;
    hasRepeats = true;
  }

  public long bits(int at) {
    return isText ? codes[at] : longs[at];
  }

  /** The value as a check takes it. */
  public @Nullable Object value(int at) {
    if (isNull(at)) {
      return null;
    }
    return switch (type.kind()) {
      case STRING -> pool.text(codes[at]);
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
