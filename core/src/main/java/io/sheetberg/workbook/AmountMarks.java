package io.sheetberg.workbook;

import com.google.common.base.CharMatcher;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a number format shows beside the digits, which counts as if it had been typed.
 *
 * @param unit the format's other text, such as {@code £} or {@code kg}; or empty
 */
public record AmountMarks(String unit, LedgerSide side) {
  public static final AmountMarks NONE = new AmountMarks("", LedgerSide.NONE);

  private static final int LONGEST = 16;
  private static final Pattern SIDE =
      Pattern.compile("(?i)(?<!\\p{L})(cr|credit|dr|debit)(?!\\p{L})\\.?");
  private static final CharMatcher PUNCTUATION = CharMatcher.anyOf(" \u00a0()+-");

  /** Reads the literal text of each section of a format: for positive numbers, then negative. */
  static AmountMarks of(List<String> literals) {
    String positive = literals.get(0);
    String unit = PUNCTUATION.trimFrom(SIDE.matcher(positive).replaceAll(""));
    LedgerSide side = side(positive);
    LedgerSide negative = literals.size() > 1 ? side(literals.get(1)) : LedgerSide.NONE;
    if (side != LedgerSide.NONE && negative != LedgerSide.NONE && negative != side) {
      // In 0 "Dr";0 "Cr" the stored sign is right already.
      side = side == LedgerSide.DEBIT ? LedgerSide.NONE : LedgerSide.BY_SIGN;
    }
    AmountMarks marks = new AmountMarks(unit.length() > LONGEST ? "" : unit, side);
    return marks.equals(NONE) ? NONE : marks;
  }

  /** The amount that a stored number stands for. */
  public double signed(double stored) {
    return side == LedgerSide.CREDIT || side == LedgerSide.BY_SIGN ? 0 - stored : stored;
  }

  private static LedgerSide side(String literal) {
    Matcher side = SIDE.matcher(literal);
    if (!side.find()) {
      return LedgerSide.NONE;
    }
    return Character.toLowerCase(side.group(1).charAt(0)) == 'c'
        ? LedgerSide.CREDIT
        : LedgerSide.DEBIT;
  }
}
