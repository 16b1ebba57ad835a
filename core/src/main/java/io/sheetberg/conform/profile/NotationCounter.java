package io.sheetberg.conform.profile;

import io.sheetberg.conform.convert.FormatCurrencies;
import io.sheetberg.conform.convert.Notation;
import io.sheetberg.values.NumberText;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.LedgerSide;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Counts how a column's numbers are written, in their text or in their number formats. */
final class NotationCounter {
  /** What the rest of a sheet suggests that a digit in brackets is. */
  enum Brackets {
    NEGATIVES,
    FOOTNOTES,
    UNKNOWN
  }

  private final Map<String, long[]> currencies = new TreeMap<>();
  private final FormatCurrencies formats = new FormatCurrencies();
  private long shownPercents;
  private boolean hasPlain;
  private boolean hasDebit;
  private boolean hasCredit;
  private long texts;
  private long percents;
  private long bracketedDigits;
  private boolean hasBare;
  private boolean hasBracketedAmount;

  void count(NumberText number, double value) {
    texts++;
    percents += number.isPercent() ? 1 : 0;
    hasBare |= !number.isPercent() && Notation.mayLackPercent(value);
    if (number.isBracketedDigit()) {
      bracketedDigits++;
    } else {
      hasBracketedAmount |= number.isBracketed();
    }
    countMarks(value, number.currency(), number.side());
  }

  void countPlain(double value) {
    texts++;
    hasBare |= Notation.mayLackPercent(value);
    hasPlain |= value != 0;
  }

  void countStored(double value, CellStyle style) {
    shownPercents += style.percent() ? 1 : 0;
    countMarks(value, formats.of(style), style.marks().side());
  }

  /** A zero is the same in any currency and on either side. */
  private void countMarks(double value, String currency, LedgerSide side) {
    if (value == 0) {
      return;
    }
    if (side == LedgerSide.NONE) {
      hasPlain = true;
    } else {
      boolean isDebit = side == LedgerSide.BY_SIGN ? value > 0 : side == LedgerSide.DEBIT;
      hasDebit |= isDebit;
      hasCredit |= !isDebit;
    }
    if (!currency.isEmpty()) {
      currencies.computeIfAbsent(currency, unused -> new long[1])[0]++;
    }
  }

  /** The usual currency, or % if most of so many numbers are percentages; else null. */
  @Nullable String symbol(long numbers) {
    if ((percents + shownPercents) * 2 > numbers) {
      return "%";
    }
    return currencies.isEmpty() ? null : usualCurrency();
  }

  /** Whether brackets are how the sender writes negative amounts. */
  boolean hasBracketedAmount() {
    return hasBracketedAmount;
  }

  /** How many amounts are in another currency than the usual one. */
  long foreign() {
    if (currencies.size() < 2) {
      return 0;
    }
    String usual = usualCurrency();
    return currencies.entrySet().stream()
        .filter(entry -> !Notation.agree(usual, entry.getKey()))
        .mapToLong(entry -> entry.getValue()[0])
        .sum();
  }

  private String usualCurrency() {
    return Collections.max(
            currencies.entrySet(), Comparator.comparingLong(entry -> entry.getValue()[0]))
        .getKey();
  }

  /**
   * It is {@link Notation#PLAIN} unless a number counted so far needs it otherwise.
   *
   * @param numbers how many the column has, stored ones too
   */
  Notation result(long numbers, Brackets sheet) {
    // Excel stores a typed (1) as a number, so a text (1) among stored numbers was made text on
    // purpose, as a footnote's mark.
    boolean isStored = numbers - texts > texts - bracketedDigits;
    return new Notation(
        foreign() > 0 ? usualCurrency() : null,
        hasBare && percents * 3 >= numbers * 2,
        bracketedDigits > 0
            && (sheet == Brackets.FOOTNOTES || (sheet == Brackets.UNKNOWN && isStored)),
        hasPlain ? hasDebit && !hasCredit : hasCredit && !hasDebit);
  }
}
