package io.sheetberg.conform.convert;

import io.sheetberg.conform.cells.CellKind;
import io.sheetberg.conform.cells.ValueFault;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.NumberText;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.LedgerSide;
import io.sheetberg.workbook.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Converts to a long, a double or a decimal. */
public final class NumberConverter extends Converter {
  private static final ValueFault NO_NUMBER =
      ValueFault.type("is not a number. Type one, or clear the cell.");
  private static final ValueFault AMBIGUOUS =
      ValueFault.type(
          "is ambiguous: its mark may be for decimals or for thousands, and the other values do not"
              + " say which. Set `locale` in the configuration, or store it as a number.");
  private static final ValueFault OTHER_MARK =
      ValueFault.type(
          "has another decimal mark than the rest of its column. Write it as they are.");
  private static final ValueFault CODE =
      ValueFault.type(
          "looks like a code, and the column holds numbers, which would lose its zeros or digits."
              + " Declare the column's `type` in a contract.");
  private static final ValueFault TOO_MANY_DIGITS =
      ValueFault.type(
          "has more digits than a double holds. Declare the column a string or a decimal.");

  /** Arithmetic on doubles spoils the 15th to 17th digits, and people do not type that many. */
  private static final int FEWEST_NOISY_DIGITS = 15;

  private static final int MOST_NOISY_DIGITS = 17;
  private static final double NOISE_ULPS = 4;

  /**
   * The largest error, as a share of the column's last decimal place, that counts as noise.
   * Subtracting large amounts leaves an error of far more than a few ulps of the small result.
   */
  private static final double NOISE_FLOOR = 1e-5;

  private static final double EXACT_BELOW = 1e14;

  private final ColumnType type;
  private final boolean isDouble;
  private final boolean isWide;
  private final boolean isDeclared;
  private final boolean rounds;
  private final double unit;
  private final long largest;
  private final ConventionVote.Convention<DecimalMark> marks;
  private final @Nullable Notation notation;
  private final NumberText number;
  private final FormatCurrencies currencies = new FormatCurrencies();
  private final ValueFault tooFine;
  private final ValueFault tooLarge;

  NumberConverter(ColumnType type, ColumnRule rule, ColumnFormat format, NumberText number) {
    super(type);
    boolean isLong = type.kind() == ColumnType.Kind.LONG;
    this.type = type;
    this.isDouble = type.kind() == ColumnType.Kind.DOUBLE;
    this.isWide = VectorBuilder.isWide(type);
    this.isDeclared = rule.type() != null;
    this.rounds = rule.round();
    this.unit = Math.pow(10, type.scale());
    this.largest = isLong || isWide ? Long.MAX_VALUE : (long) Math.pow(10, type.precision()) - 1;
    this.marks = format.marks();
    this.notation = format.notation().equals(Notation.PLAIN) ? null : format.notation();
    this.number = number;
    this.tooLarge = ValueFault.type("is too large for a " + type + ".");
    this.tooFine =
        ValueFault.type(
            isLong
                ? "is not a whole number."
                : "has more decimals than a " + type + ". Correct it, or set `round: true`.");
  }

  @Override
  public @Nullable ValueFault convert(
      Row row, int cell, CellKind kind, @Nullable String text, int at) {
    if (kind != CellKind.NUMBER) {
      return NO_NUMBER;
    }
    if (text != null) {
      return fromText(at);
    }
    if (notation != null && row.number(cell) != 0) {
      ValueFault foreign = notation.fault(currencies.of(row.style(cell)));
      if (foreign != null) {
        return foreign;
      }
    }
    String exact = row.exactNumber(cell);
    return exact == null || (isDouble && row.isPlain(cell))
        ? fromDouble(stored(row, cell), at)
        : fromDecimal(new BigDecimal(exact), at);
  }

  @Override
  public @Nullable CellType plainType() {
    return notation == null && marks.admits(DecimalMark.POINT) ? CellType.NUMBER : null;
  }

  /** The amount in a cell that is a {@link CellKind#NUMBER}, fit or not; 0 if it is ambiguous. */
  public double amount(Row row, int cell, @Nullable String text) {
    if (text == null) {
      return stored(row, cell);
    }
    applySide();
    DecimalMark mark = mark();
    boolean isMark = notation != null && notation.isFootnote(number);
    return mark == null || isMark ? 0 : number.toDouble(mark);
  }

  private @Nullable DecimalMark mark() {
    return number.mark(marks.choice());
  }

  private double stored(Row row, int cell) {
    return isNegated(row.style(cell).marks().side()) ? 0 - row.number(cell) : row.number(cell);
  }

  private void applySide() {
    if (isNegated(number.side())) {
      number.negate();
    }
  }

  private boolean isNegated(LedgerSide side) {
    return notation != null && notation.negatesMarked() && side != LedgerSide.NONE;
  }

  private @Nullable ValueFault fromText(int at) {
    applySide();
    DecimalMark mark = mark();
    if (mark == null) {
      return AMBIGUOUS;
    }
    if (!marks.admits(mark)
        && number.allows(DecimalMark.POINT) != number.allows(DecimalMark.COMMA)) {
      return OTHER_MARK;
    }
    ValueFault mismatch = notation == null ? null : notation.fault(number, number.toDouble(mark));
    if (mismatch != null) {
      return mismatch;
    }
    if (number.isIdentifier()) {
      return isDeclared ? fromDecimal(number.toDecimal(mark), at) : CODE;
    }
    if (isDouble) {
      return fromDouble(number.toDouble(mark), at);
    }
    long unscaled = isWide ? NumberText.INEXACT : number.unscaled(mark, type.scale());
    return unscaled == NumberText.INEXACT
        ? fromDecimal(number.toDecimal(mark), at)
        : fromUnscaled(unscaled, at);
  }

  private @Nullable ValueFault fromDouble(double value, int at) {
    if (!Double.isFinite(value)) {
      return tooLarge;
    }
    if (isDouble) {
      // Adding zero turns -0.0 into 0.0, so that equal values have equal bits.
      vector.set(at, Double.doubleToRawLongBits(value + 0.0));
      return null;
    }
    double scaled = value * unit;
    double whole = Math.rint(scaled);
    if (!isWide && Math.abs(whole) < EXACT_BELOW && isWithinUlps(scaled - whole, scaled)) {
      return fromUnscaled((long) whole, at);
    }
    return fromDecimal(BigDecimal.valueOf(value), at);
  }

  private @Nullable ValueFault fromUnscaled(long unscaled, int at) {
    if (Math.abs(unscaled) > largest) {
      return tooLarge;
    }
    vector.set(at, unscaled);
    return null;
  }

  private @Nullable ValueFault fromDecimal(BigDecimal exact, int at) {
    double nearest = exact.doubleValue();
    if (!Double.isFinite(nearest)) {
      return tooLarge;
    }
    if (isDouble) {
      // No double is exactly 0.1, so only a whole number can be said to lose a digit.
      boolean isLossy = exact.scale() == 0 && new BigDecimal(nearest).compareTo(exact) != 0;
      return isLossy ? TOO_MANY_DIGITS : fromDouble(nearest, at);
    }
    if (nearest == 0 && exact.signum() != 0) {
      return tooFine;
    }
    BigDecimal fitted = exact.setScale(type.scale(), RoundingMode.HALF_UP);
    if (fitted.compareTo(exact) != 0) {
      if (!rounds && !isNoise(exact, fitted)) {
        return tooFine;
      }
      // 1.0049999999999999 is 1.005 to whoever typed it, and rounds as that does.
      fitted = withoutNoise(exact).setScale(type.scale(), RoundingMode.HALF_UP);
    }
    if (isWide && fitted.precision() <= type.precision()) {
      vector.set(at, fitted);
      return null;
    }
    boolean fitsLong = !isWide && fitted.unscaledValue().bitLength() < Long.SIZE;
    return fitsLong ? fromUnscaled(fitted.unscaledValue().longValue(), at) : tooLarge;
  }

  private boolean isNoise(BigDecimal exact, BigDecimal fitted) {
    int digits = exact.stripTrailingZeros().precision();
    double error = exact.subtract(fitted).doubleValue();
    return digits >= FEWEST_NOISY_DIGITS
        && digits <= MOST_NOISY_DIGITS
        && (Math.abs(error * unit) < NOISE_FLOOR || isWithinUlps(error, exact.doubleValue()));
  }

  private BigDecimal withoutNoise(BigDecimal exact) {
    BigDecimal finer = exact.setScale(type.scale() + 1, RoundingMode.HALF_UP);
    return isNoise(exact, finer) ? finer : exact;
  }

  private static boolean isWithinUlps(double error, double value) {
    return Math.abs(error) <= NOISE_ULPS * Math.ulp(value);
  }
}
