package io.sheetberg.conform.profile;

import io.sheetberg.conform.convert.Notation;
import io.sheetberg.values.NumberText;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Counts how the numbers of a column that are spelt as text are written. */
final class NotationCounter {
  /** What the rest of a sheet suggests that a digit in brackets is. */
  enum Brackets {
    NEGATIVES,
    FOOTNOTES,
    UNKNOWN
  }

  private final Map<String, Long> currencies = new TreeMap<>();
  private long texts;
  private long percents;
  private long bracketedDigits;
  private boolean hasBare;
  private boolean hasBracketedAmount;

  void count(NumberText number, double value) {
    texts++;
    percents += number.isPercent() ? 1 : 0;
    hasBare |= Notation.mayLackPercent(number, value);
    if (number.isBracketedDigit()) {
      bracketedDigits++;
    } else {
      hasBracketedAmount |= number.isBracketed();
    }
    if (!number.currency().isEmpty()) {
      currencies.merge(number.currency(), 1L, Long::sum);
    }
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
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private String usualCurrency() {
    return Collections.max(currencies.entrySet(), Map.Entry.comparingByValue()).getKey();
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
            && (sheet == Brackets.FOOTNOTES || (sheet == Brackets.UNKNOWN && isStored)));
  }
}
