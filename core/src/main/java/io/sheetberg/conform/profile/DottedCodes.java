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
  private String previous = "";

  /** Counts a number that can have a decimal point. */
  void count(NumberText number, String text) {
    int own = number.decimals(DecimalMark.POINT);
    if (own > 0) {
      haveUnlikeDecimals |= hasFraction && own != decimals;
      hasFraction = true;
      hasPadding |= number.isPaddedFraction();
      countsPastNine |=
          own == 2
              && decimals == 1
              && text.endsWith(".10")
              && previous.equals(text.substring(0, text.length() - 2) + "9");
      decimals = own;
      previous = text;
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
