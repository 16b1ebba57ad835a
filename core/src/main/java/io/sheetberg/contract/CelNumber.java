package io.sheetberg.contract;

import dev.cel.common.types.OpaqueType;
import dev.cel.common.values.OpaqueValue;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/**
 * The one kind of number in an expression. It is an exact decimal, so that longs, doubles, decimals
 * and literals mix freely and {@code 0.1 + 0.2 == 0.3}.
 */
final class CelNumber extends OpaqueValue {
  static final OpaqueType TYPE = OpaqueType.create("number");

  // A spreadsheet's own precision: further digits of a double are binary noise.
  private static final MathContext SHEET_PRECISION = new MathContext(15);
  private static final int USUAL_SCALE = 4;
  private static final double USUAL_UNIT = 1e4;

  private final BigDecimal decimal;

  CelNumber(BigDecimal decimal) {
    this.decimal = decimal;
  }

  static CelNumber of(Number number) {
    if (number instanceof BigDecimal decimal) {
      return new CelNumber(decimal);
    }
    if (!(number instanceof Double value)) {
      return new CelNumber(BigDecimal.valueOf(number.longValue()));
    }
    double units = Math.rint(value * USUAL_UNIT);
    return new CelNumber(
        Math.abs(units) < 1e15 && units / USUAL_UNIT == value
            ? BigDecimal.valueOf((long) units, USUAL_SCALE)
            : new BigDecimal(value, SHEET_PRECISION));
  }

  BigDecimal decimal() {
    return decimal;
  }

  @Override
  public Object value() {
    return this;
  }

  @Override
  public OpaqueType celType() {
    return TYPE;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CelNumber number && decimal.compareTo(number.decimal) == 0;
  }

  @Override
  public int hashCode() {
    return decimal.stripTrailingZeros().hashCode();
  }

  @Override
  public String toString() {
    return decimal.stripTrailingZeros().toPlainString();
  }
}
