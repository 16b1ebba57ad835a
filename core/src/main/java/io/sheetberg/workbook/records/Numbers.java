package io.sheetberg.workbook.records;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Keeps the digits that a double would lose. */
final class Numbers {
  /** Every decimal of this many digits survives a trip through a double. */
  static final int SAFE_DIGITS = 15;

  private static final long FIRST_UNSAFE = 1_000_000_000_000_000L;

  /** Past this exponent, plain digits would take more memory than the file gave reason for. */
  private static final int PLAIN_SCALE = 400;

  private Numbers() {}

  /** What Excel would show for a number that is not finite. Exports write NaN for "no value". */
  static String error(double value) {
    return Double.isNaN(value) ? "#N/A" : "#NUM!";
  }

  static @Nullable String exact(long value) {
    return value > -FIRST_UNSAFE && value < FIRST_UNSAFE ? null : Long.toString(value);
  }

  /** Null if {@code nearest} is spelt with the same digits, unless it is a long whole number. */
  static @Nullable String exact(BigDecimal value, double nearest) {
    if (Math.abs((long) value.scale()) > PLAIN_SCALE) {
      return value.toString();
    }
    boolean held =
        Math.abs(nearest) < FIRST_UNSAFE
            && (value.precision() <= SAFE_DIGITS
                || BigDecimal.valueOf(nearest).compareTo(value) == 0);
    return held ? null : value.toPlainString();
  }
}
