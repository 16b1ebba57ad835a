package io.sheetberg.conform.result;

import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.CellText;
import io.sheetberg.workbook.CellType;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One column of a {@link RecordBatch}. */
public sealed interface Vector {
  boolean isNull(int record);

  /** Some of the values, given by their indexes. */
  Vector select(int[] records);

  /** A {@code string} column: each record's code in a pool. */
  record Texts(int[] codes, TextPool pool) implements Vector {
    /** One text, or null, for so many records. */
    public static Texts constant(@Nullable String text, int size) {
      TextPool.Builder pool = new TextPool.Builder();
      int[] codes = new int[size];
      Arrays.fill(codes, text == null ? TextPool.NULL : pool.add(text));
      return new Texts(codes, pool.build());
    }

    public @Nullable String text(int record) {
      return pool.text(codes[record]);
    }

    @Override
    public Vector select(int[] records) {
      return new Texts(Arrays.stream(records).map(record -> codes[record]).toArray(), pool);
    }

    @Override
    public boolean isNull(int record) {
      return codes[record] == TextPool.NULL;
    }
  }

  /**
   * Every type that fits 64 bits: a long, a double's raw bits, a boolean's 0 or 1, a date's days or
   * a timestamp's milliseconds from 1970, the unscaled value of a decimal of up to 18 digits.
   */
  record Longs(long[] values, boolean[] present) implements Vector {
    @Override
    public Vector select(int[] records) {
      Longs selected = new Longs(new long[records.length], new boolean[records.length]);
      for (int at = 0; at < records.length; at++) {
        selected.values[at] = values[records[at]];
        selected.present[at] = present[records[at]];
      }
      return selected;
    }

    /** One such value as text. */
    public static String spell(ColumnType type, long bits) {
      return switch (type.kind()) {
        case LONG, STRING -> Long.toString(bits);
        case DOUBLE -> CellText.number(Double.longBitsToDouble(bits));
        case DECIMAL -> BigDecimal.valueOf(bits, type.scale()).toPlainString();
        case BOOLEAN -> Boolean.toString(bits != 0);
        case DATE -> CellText.of(CellType.DATE, (double) (bits * CellText.DAY_MILLIS));
        case TIMESTAMP -> CellText.of(CellType.DATETIME, (double) bits);
      };
    }

    @Override
    public boolean isNull(int record) {
      return !present[record];
    }
  }

  /** A decimal of more than 18 digits, at the column's scale. */
  record Decimals(@Nullable BigDecimal[] values) implements Vector {
    @Override
    public Vector select(int[] records) {
      return new Decimals(
          Arrays.stream(records).mapToObj(at -> values[at]).toArray(BigDecimal[]::new));
    }

    @Override
    public boolean isNull(int record) {
      return values[record] == null;
    }
  }
}
