package io.sheetberg.values;

import static io.sheetberg.values.TextCursor.isDigit;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.google.common.base.CharMatcher;
import io.sheetberg.workbook.CellText;
import io.sheetberg.workbook.LedgerSide;
import io.sheetberg.workbook.Powers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads a number as people type it: {@code 1,234.50}, {@code 1.234,50}, {@code (500)}, {@code
 * 500-}, {@code $1,200}, {@code 12%}. One instance reads many texts, one at a time: call {@link
 * #read}, then ask about what it read.
 */
public final class NumberText {
  /** What {@link #unscaled} gives for a number that it cannot give exactly. */
  public static final long INEXACT = Long.MIN_VALUE;

  private static final CharMatcher SEPARATOR = CharMatcher.anyOf(".,");
  private static final Vocabulary SIDES = new Vocabulary(List.of("dr debit", "cr credit"));
  private static final int FEWEST_DIGITS_AFTER_LETTER = 5;
  private static final int MAX_LENGTH = 100;
  private static final int MAX_DOUBLE_DIGITS = 15;
  private static final int SAFE_EXPONENT = 200;
  private static final int MIN_PHONE_DIGITS = 9;

  private final TextCursor cursor = new TextCursor();
  private final Digits digits = new Digits();
  private int exponent;
  private boolean negative;
  private boolean signed;
  private boolean bracketed;
  private boolean isClosed;
  private String currency = "";
  private boolean percent;
  private boolean codeLike;
  private LedgerSide side = LedgerSide.NONE;
  private boolean isAfterDigits;
  private boolean needsSeparators;
  private boolean needsCents;

  /** Whether the whole text is a number with a decimal point, a decimal comma or either. */
  public boolean read(String text) {
    if (text.isEmpty() || text.length() > MAX_LENGTH || isProse(text)) {
      return false;
    }
    return readPlain(text) || (OtherDigits.areIn(text) && readPlain(OtherDigits.narrowed(text)));
  }

  private boolean readPlain(String text) {
    cursor.start(text, 0);
    exponent = 0;
    negative = signed = bracketed = isClosed = percent = codeLike = false;
    isAfterDigits = needsSeparators = needsCents = false;
    side = LedgerSide.NONE;
    currency = "";
    return readPrefix() && digits.read(cursor) && (cursor.atEnd() || readSuffix()) && isSound();
  }

  public boolean allows(DecimalMark mark) {
    return digits.scale(mark) != Digits.UNREADABLE;
  }

  /** The mark to read it by: {@code ifAmbiguous} where the two give two numbers. */
  public @Nullable DecimalMark mark(@Nullable DecimalMark ifAmbiguous) {
    if (isAmbiguous()) {
      return ifAmbiguous;
    }
    return allows(DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
  }

  /** Whether the two marks give two numbers, as with {@code 1.234} and {@code 1,234}. */
  public boolean isAmbiguous() {
    return allows(DecimalMark.POINT)
        && allows(DecimalMark.COMMA)
        && digits.scale(DecimalMark.POINT) != digits.scale(DecimalMark.COMMA);
  }

  /**
   * Whether it is more likely a code than a quantity: whole with leading zeros or over 15 digits, a
   * telephone number, or like {@code 2310E13}.
   */
  public boolean isIdentifier() {
    if (codeLike
        || !digits.isPlain()
        || !currency.isEmpty()
        || percent
        || exponent != 0
        || side != LedgerSide.NONE) {
      return codeLike;
    }
    return digits.hasLeadingZero()
        || digits.count() > MAX_DOUBLE_DIGITS
        || (signed && !negative && digits.count() >= MIN_PHONE_DIGITS);
  }

  /** The currency's sign, after its country if a code gave one; or empty. */
  public String currency() {
    return currency;
  }

  /** The {@code Dr} or {@code Cr} beside it. A credit is negative. */
  public LedgerSide side() {
    return side;
  }

  /** Gives the number the other sign. */
  public void negate() {
    negative = !negative;
  }

  /** Whether it is digits around one point, with a zero before them, as in {@code 038.11}. */
  public boolean isPaddedFraction() {
    return digits.hasLeadingZero() && !digits.isPlain() && !signed;
  }

  /** How many digits follow the mark, for a mark that the text {@link #allows}. */
  public int decimals(DecimalMark mark) {
    return digits.scale(mark);
  }

  public boolean isPercent() {
    return percent;
  }

  public boolean isBracketed() {
    return bracketed;
  }

  /** Whether it is such as {@code (1)}, which also marks a footnote. */
  public boolean isBracketedDigit() {
    return bracketed && cursor.text.length() == "(1)".length() && digits.value() > 0;
  }

  /** The nearest double, for a mark that the text {@link #allows}. */
  public double toDouble(DecimalMark mark) {
    int scale = scale(mark);
    // Where both operands are exact, the quotient is correctly rounded.
    double magnitude =
        digits.count() <= MAX_DOUBLE_DIGITS && scale >= 0 && scale <= Powers.GREATEST
            ? digits.value() / Powers.ofTen(scale)
            : JavaDoubleParser.parseDouble(digits.spell(cursor.text) + "e" + -scale);
    return negative ? 0 - magnitude : magnitude;
  }

  /** The exact number, for a mark that the text {@link #allows}. */
  public BigDecimal toDecimal(DecimalMark mark) {
    BigDecimal magnitude =
        digits.fitLong()
            ? BigDecimal.valueOf(digits.value(), scale(mark))
            : new BigDecimal(new BigInteger(digits.spell(cursor.text)), scale(mark));
    return negative ? magnitude.negate() : magnitude;
  }

  /**
   * The number times ten to the power of {@code scale}, or {@link #INEXACT} if that is not whole or
   * not within a long. A scale of 0 gives the number as a long.
   */
  public long unscaled(DecimalMark mark, int scale) {
    int shift = scale - scale(mark);
    if (shift >= 0 && digits.count() + shift <= Powers.GREATEST) {
      long magnitude = digits.value() * (long) Powers.ofTen(shift);
      return negative ? -magnitude : magnitude;
    }
    BigDecimal shifted = toDecimal(mark).movePointRight(scale).stripTrailingZeros();
    BigInteger whole = shifted.toBigInteger();
    return shifted.scale() <= 0 && whole.bitLength() < Long.SIZE ? whole.longValue() : INEXACT;
  }

  private int scale(DecimalMark mark) {
    return digits.scale(mark) - exponent + (percent ? 2 : 0);
  }

  /** A number that starts with a currency's letters has at most three, and ends in no letter. */
  private static boolean isProse(String text) {
    return TextCursor.isLetter(text.charAt(0))
        && (TextCursor.isLetter(text.charAt(text.length() - 1))
            || (text.length() > 3 && TextCursor.isLetter(text.charAt(3))));
  }

  private boolean readPrefix() {
    while (!isDigit(cursor.peek()) && cursor.peek() != '.' && cursor.peek() != ',') {
      if (!signed && cursor.take('(')) {
        signed = negative = bracketed = true;
      } else if (!signed && cursor.take('+')) {
        signed = true;
      } else if (!percent && currency.isEmpty() && cursor.take('%')) {
        percent = true;
      } else if (!takeDecoration()) {
        return false;
      }
    }
    return true;
  }

  private boolean readSuffix() {
    isAfterDigits = true;
    skipDashForCents();
    readExponent();
    while (!cursor.atEnd()) {
      if (bracketed && !isClosed && cursor.take(')')) {
        isClosed = true;
      } else if (!signed && cursor.take('+')) {
        // Without cents it is likelier a band, as in "65+".
        signed = needsSeparators = true;
      } else if (!percent && currency.isEmpty() && cursor.take('%')) {
        percent = true;
      } else if (!takeDecoration()) {
        return false;
      }
    }
    return true;
  }

  /** Steps over a space, minus or currency, which may stand on either side of the digits. */
  private boolean takeDecoration() {
    char c = cursor.peek();
    if (CellText.isSpace(c)) {
      cursor.at++;
      return true;
    }
    if (TextCursor.isMinus(c) && !signed) {
      cursor.at++;
      signed = negative = true;
      return true;
    }
    if (takeSide()) {
      return true;
    }
    if (!currency.isEmpty() || percent) {
      return false;
    }
    currency = Currencies.takeCommon(cursor);
    return !currency.isEmpty() || takeLocalCurrency();
  }

  private boolean takeSide() {
    int start = cursor.at;
    boolean isEnclosed = isAfterDigits && cursor.take('(');
    int found = signed || !mayBeSide() ? Vocabulary.ABSENT : cursor.take(SIDES);
    if (found != Vocabulary.ABSENT) {
      cursor.take('.');
    }
    if (found == Vocabulary.ABSENT || (isEnclosed && !cursor.take(')'))) {
      cursor.at = start;
      return false;
    }
    side = found == 0 ? LedgerSide.DEBIT : LedgerSide.CREDIT;
    signed = true;
    negative = side == LedgerSide.CREDIT;
    // "CR 104" and "12CR" are likelier to be codes.
    needsSeparators |= !isAfterDigits || !CellText.isSpace(cursor.text.charAt(start - 1));
    return true;
  }

  private boolean mayBeSide() {
    int letter = cursor.peek() | 0x20;
    return letter == 'c' || letter == 'd';
  }

  /** Many local signs also start codes or name units, so the rest must look like money. */
  private boolean takeLocalCurrency() {
    int start = cursor.at;
    boolean isSpaced =
        CellText.isSpace(isAfterDigits ? cursor.text.charAt(start - 1) : cursor.afterWord());
    if (!isAfterDigits && !isSpaced && SEPARATOR.indexIn(cursor.text, start) < 0) {
      return false;
    }
    currency = Currencies.takeLocal(cursor);
    if (currency.isEmpty() || TextCursor.isMinus(cursor.peek())) {
      return false;
    }
    boolean isAscii = CharMatcher.ascii().matchesAllOf(currency);
    boolean isCapitals = CharMatcher.inRange('A', 'Z').matchesAllOf(currency);
    needsSeparators |= isAscii && (!isSpaced || (isCapitals && !isAfterDigits));
    boolean isOneLetter = isAscii && currency.length() == 1;
    needsCents = isCapitals && isOneLetter && !isSpaced;
    currency = Currencies.symbolFor(currency);
    // After a number, one letter is a scale or a unit, as in 1.5 K.
    return !(isAfterDigits && isOneLetter);
  }

  /**
   * In {@code 120,-}, {@code 120.–} and {@code 120/-} the dash stands for no cents, and is no
   * minus.
   */
  private void skipDashForCents() {
    if (SEPARATOR.matches(cursor.peek()) && TextCursor.isMinus(cursor.peek(1))) {
      digits.settle(cursor.peek() == '.' ? DecimalMark.POINT : DecimalMark.COMMA);
      cursor.at += TextCursor.isMinus(cursor.peek(2)) ? 3 : 2;
    } else if (cursor.peek() == '/' && TextCursor.isMinus(cursor.peek(1))) {
      cursor.at += 2;
    }
  }

  private void readExponent() {
    if ((cursor.peek() | 0x20) != 'e') {
      return;
    }
    int start = cursor.at++;
    boolean small = cursor.take('-');
    boolean bare = !small && !cursor.take('+');
    int length = cursor.digitsAhead();
    if (length == 0 || length > 3) {
      cursor.at = start;
      return;
    }
    exponent = (small ? -1 : 1) * cursor.takeDigits(length);
    codeLike = bare && digits.isPlain() && digits.count() > 1;
  }

  private boolean isSound() {
    // R150.00 is money, and R10.13 a diagnosis.
    boolean lacksCents =
        needsCents
            && (digits.count() < FEWEST_DIGITS_AFTER_LETTER
                || (decimals(DecimalMark.POINT) != 2 && decimals(DecimalMark.COMMA) != 2));
    if (lacksCents
        || (needsSeparators && digits.isPlain())
        || !(allows(DecimalMark.POINT) || allows(DecimalMark.COMMA))) {
      return false;
    }
    if (bracketed != isClosed || (!currency.isEmpty() && digits.hasLeadingZero())) {
      return false;
    }
    if (Math.abs(exponent) <= SAFE_EXPONENT) {
      return true;
    }
    DecimalMark mark = allows(DecimalMark.POINT) ? DecimalMark.POINT : DecimalMark.COMMA;
    double value = toDouble(mark);
    return !isAmbiguous() && Double.isFinite(value) && value != 0;
  }
}
