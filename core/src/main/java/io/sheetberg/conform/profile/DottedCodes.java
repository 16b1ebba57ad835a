package io.sheetberg.conform.profile;

import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Identifiers;
import io.sheetberg.values.NumberText;

/** Finds a column of texts such as {@code 1.10} that are codes, which a number would spoil. */
final class DottedCodes {
  private boolean hasFraction;
  private boolean hasPadding;
  private boolean countsPastNine;
  private boolean haveUnlikeDecimals;
  private int decimals;
  private double previous;

  /** Counts a number that can have a decimal point. */
  void count(NumberText number, double value) {
    hasPadding |= number.isPaddedFraction() && number.decimals(DecimalMark.POINT) > 0;
    count(number.decimals(DecimalMark.POINT), number.currency().isEmpty() ? value : Double.NaN);
  }

  /** Counts a number that has so many digits after its point. */
  void count(int own, double value) {
    if (own > 0) {
      haveUnlikeDecimals |= hasFraction && own != decimals;
      hasFraction = true;
      if (own == 2 && decimals == 1) {
        double section = Math.floor(value);
        countsPastNine |=
            Math.rint((value - section) * 100) == 10 && Math.rint((previous - section) * 10) == 9;
      }
      decimals = own;
      previous = value;
    }
  }

  /** Amounts may be padded too, as in 0012.50, but then all have the same decimals. */
  boolean areCodes(String header) {
    return hasFraction
        && (countsPastNine
            || (hasPadding && haveUnlikeDecimals)
            || Identifiers.isDottedHeader(header));
  }
}
