package io.sheetberg.conform;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One column of a {@link RecordBatch}. */
public sealed interface Vector {
  boolean isNull(int record);

  /** A {@code string} column. */
  record Texts(@Nullable String[] values) implements Vector {
    @Override
    public boolean isNull(int record) {
      return values[record] == null;
    }
  }

  /**
   * Every type that fits 64 bits: a long, a double's raw bits, a boolean's 0 or 1, a date's days or
   * a timestamp's milliseconds from 1970, the unscaled value of a decimal of up to 18 digits.
   */
  record Longs(long[] values, boolean[] present) implements Vector {
    @Override
    public boolean isNull(int record) {
      return !present[record];
    }
  }

  /** A decimal of more than 18 digits, at the column's scale. */
  record Decimals(@Nullable BigDecimal[] values) implements Vector {
    @Override
    public boolean isNull(int record) {
      return values[record] == null;
    }
  }
}
