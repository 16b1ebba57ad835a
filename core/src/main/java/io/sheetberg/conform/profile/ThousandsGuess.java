package io.sheetberg.conform.profile;

import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Identifiers;
import io.sheetberg.workbook.Sheet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the decimal mark of {@code 1.234} and {@code 1,234} when no other value and no locale
 * shows it.
 */
public final class ThousandsGuess {
  /** English puts a sign before the amount, and only a code such as USD after it. */
  private static final Pattern SIGN_LAST =
      Pattern.compile("\\d\\h*+(?:EUR|(?![A-Z]{3}|[$£¥円元원฿]|บาท|[CD][Rr])[\\p{L}\\p{Sc}])");

  private @Nullable String example;
  private boolean hasContinentalSign;
  private long withPoint;
  private boolean hasComma;
  private long withTrailingZero;
  private boolean hasSmallWhole;
  private boolean hasLargeWhole;
  private boolean hasMoneyWithPoint;
  private boolean hasStored;
  private long large;
  private long certain;

  /** The first ambiguous text, or null. */
  public @Nullable String example() {
    return example;
  }

  void countAmbiguous(String text, boolean isMoney) {
    if (example == null) {
      example = text;
      hasContinentalSign = isMoney && SIGN_LAST.matcher(text).find();
    }
    int point = text.lastIndexOf('.');
    boolean isPoint = text.indexOf(',') < 0;
    withPoint += isPoint ? 1 : 0;
    hasComma |= !isPoint;
    hasMoneyWithPoint |= isPoint && isMoney;
    withTrailingZero += isPoint && text.startsWith("0", point + 3) ? 1 : 0;
  }

  /** Counts a number that can be read in only one way. */
  void countCertain(double number) {
    certain += number != 0 ? 1 : 0;
    large += Math.abs(number) >= 1000 ? 1 : 0;
  }

  void countStored(double number) {
    hasStored = true;
    countCertain(number);
  }

  /** Counts a number that is spelt without a mark. */
  void countWhole(double number) {
    countCertain(number);
    hasLargeWhole |= Math.abs(number) >= 1000;
    hasSmallWhole |= Math.abs(number) < 1000 && number != 0;
  }

  /**
   * A decimal point, or null where the column makes that doubtful: 850, 1.200 and 12.345 look like
   * whole numbers with their thousands marked.
   *
   * @param sheet has a name if it is a workbook's, where Excel would have stored 1.234 as a number
   *     had the point been its decimal mark
   */
  @Nullable DecimalMark likelyMark(Sheet sheet, String header, boolean hasDottedDates) {
    if (hasContinentalSign || (example != null && Identifiers.isContinentalMoney(header))) {
      return null;
    }
    // $15.990 has a decimal too many for cents, and 1.234 is out of place among thousands.
    if (hasMoneyWithPoint || hasDottedDates || (withPoint > 0 && certain > 1 && large == certain)) {
      return null;
    }
    boolean neverNeedsThree = withPoint > 1 && withTrailingZero == withPoint;
    boolean looksWhole =
        neverNeedsThree
            || (hasSmallWhole && !hasLargeWhole && (withTrailingZero > 0 || withPoint > 1));
    boolean pointGroups =
        looksWhole || (withPoint > (hasStored ? 0 : 1) && !sheet.name().isEmpty());
    return pointGroups || sheet.hasSemicolons() || (hasComma && withPoint > 0)
        ? null
        : DecimalMark.POINT;
  }
}
