package io.sheetberg.conform.profile;

import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Identifiers;
import io.sheetberg.values.NumberText;

/** Finds a column of texts such as {@code 1.10} that are codes, which a number would spoil. */
final class DottedCodes {
  private boolean hasFraction;
  private boolean hasPadding;
  private boolean countsPastNine;
  private boolean hasTenth;
  private boolean falls;
  private boolean isOutline = true;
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
      if (isOutline) {
        countInOutline(own, value);
      }
      decimals = own;
      previous = value;
    }
  }

  /** An outline rises by the number after the point, as in 1.2, 1.10, 2.1. */
  private void countInOutline(int own, double value) {
    double item = item(value, own);
    isOutline =
        Math.floor(value) > Math.floor(previous)
            || (Math.floor(value) == Math.floor(previous) && item >= item(previous, decimals));
    falls |= value < previous && own > decimals;
    hasTenth |= own == 2 && item % 10 == 0 && item > 0;
  }

  private static double item(double value, int decimals) {
    return Math.rint((value - Math.floor(value)) * Math.pow(10, decimals));
  }

  /** Amounts may be padded too, as in 0012.50, but then all have the same decimals. */
  boolean areCodes(String header) {
    return hasFraction
        && (countsPastNine
            || (isOutline && falls && hasTenth)
            || (hasPadding && haveUnlikeDecimals)
            || Identifiers.isDottedHeader(header));
  }
}
