package io.sheetberg.conform.profile;

import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.convert.DateConverter;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Identifiers;
import io.sheetberg.values.NumberText;
import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/** What a column's numbers show about how they are written, and whether they are amounts. */
final class NumberProfile {
  private static final double SIXTEEN_DIGITS = 1e15;

  /** Smaller whole numbers may be floors, grades or sizes, among which a word is a value too. */
  private static final double LEAST_AMOUNT = 100;

  final ConventionVote<DecimalMark> marks =
      new ConventionVote<>(DecimalMark.POINT, DecimalMark.COMMA);
  final ThousandsGuess thousands = new ThousandsGuess();
  final NotationCounter notations = new NotationCounter();
  long count;

  /** How many could be dates that have lost their format. */
  long serials;

  private final DottedCodes dotted = new DottedCodes();
  private boolean hasLarge;
  private boolean hasFraction;
  private boolean hasCode;

  boolean areCodes(String header) {
    return (!hasFraction && (hasCode || Identifiers.isHeader(header))) || dotted.areCodes(header);
  }

  boolean mayBeAmounts() {
    return hasFraction || hasLarge;
  }

  boolean mayAllBeDates() {
    return serials > 0 && serials == count && !hasFraction;
  }

  /** Counts a cell. If it has a {@code text}, then {@code parsed} has just read that. */
  void count(Row row, int cell, @Nullable String text, NumberText parsed) {
    if (text != null) {
      countText(parsed, text);
    } else if (row.isPlain(cell)) {
      countPlain(row.number(cell), row.decimals(cell));
    } else {
      countStored(row, cell);
    }
  }

  private void countStored(Row row, int cell) {
    double number = row.number(cell);
    if (!hasFraction && number == Math.rint(number)) {
      hasCode |= Math.abs(number) >= SIXTEEN_DIGITS || CellDisplay.isPadded(row, cell);
    }
    notations.countStored(number, row.style(cell));
    thousands.countStored(number);
    countValue(number);
  }

  private void countText(NumberText number, String text) {
    if (number.isIdentifier()) {
      hasCode = true;
      return;
    }
    DecimalMark mark = number.allows(DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
    double value = number.toDouble(mark);
    notations.count(number, value);
    if (number.isAmbiguous()) {
      marks.countAmbiguous();
      thousands.countAmbiguous(text, !number.currency().isEmpty());
    } else if (number.allows(DecimalMark.POINT) != number.allows(DecimalMark.COMMA)) {
      marks.countOnly(mark);
      thousands.countCertain(value);
    } else {
      thousands.countWhole(value);
    }
    if (mark == DecimalMark.POINT) {
      dotted.count(number, value);
    }
    countValue(value);
  }

  private void countPlain(double value, int decimals) {
    notations.countPlain(value);
    if (decimals > 0) {
      marks.countOnly(DecimalMark.POINT);
      thousands.countCertain(value);
      dotted.count(decimals, value);
    } else {
      thousands.countWhole(value);
    }
    countValue(value);
  }

  private void countValue(double value) {
    count++;
    hasFraction |= value != Math.rint(value);
    hasLarge |= Math.abs(value) >= LEAST_AMOUNT;
    serials += DateConverter.mayBeDate(value) ? 1 : 0;
  }
}
