package io.sheetberg.conform.convert;

import io.sheetberg.conform.cells.ValueFault;
import io.sheetberg.values.NumberText;
import org.jspecify.annotations.Nullable;

/**
 * What a column's other numbers say about one that is typed with a currency, in brackets or bare.
 *
 * @param currency the column's usual one, if it has others too
 * @param isPercent whether the column holds percentages, and also bare figures such as 15
 * @param hasFootnotes whether one digit in brackets is a footnote's mark, and no negative amount
 * @param negatesMarked whether amounts with {@code Dr} or {@code Cr} change their usual sign:
 *     credits that stand alone are positive, and debits among plain amounts are negative
 */
public record Notation(
    @Nullable String currency, boolean isPercent, boolean hasFootnotes, boolean negatesMarked) {
  public static final Notation PLAIN = new Notation(null, false, false, false);

  private static final String OR_DECLARE = ", or declare the column's `type` in a contract.";
  private static final ValueFault OTHER_CURRENCY =
      ValueFault.type(
          "is in another currency than the rest of its column. Give the currency a column of its"
              + " own"
              + OR_DECLARE);
  private static final ValueFault BARE =
      ValueFault.type(
          "is ambiguous: the rest of its column has percent signs. Add one" + OR_DECLARE);

  /** Whether the number just read stands for a footnote, and for no value. */
  public boolean isFootnote(NumberText number) {
    return hasFootnotes && number.isBracketedDigit();
  }

  /** Why the number just read cannot go in the column, or null. */
  @Nullable ValueFault fault(NumberText number, double value) {
    if (isPercent && !number.isPercent() && mayLackPercent(value)) {
      return BARE;
    }
    return value == 0 ? null : fault(number.currency());
  }

  /** Why an amount in a currency, or in none, cannot go in the column, or null. */
  @Nullable ValueFault fault(String own) {
    return currency == null || agree(currency, own) ? null : OTHER_CURRENCY;
  }

  public static boolean mayLackPercent(double value) {
    return Math.abs(value) > 1 && Math.abs(value) <= 100;
  }

  /**
   * Whether two signs can be one currency. An empty sign agrees with any, and {@code $} with {@code
   * US$}.
   */
  public static boolean agree(String currency, String other) {
    return currency.endsWith(other) || other.endsWith(currency);
  }
}
