package io.sheetberg.conform.profile;

import io.sheetberg.values.DecimalMark;
import io.sheetberg.workbook.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the decimal mark of {@code 1.234} and {@code 1,234} when no other value and no locale
 * shows it.
 */
public final class ThousandsGuess {
  private @Nullable String example;
  private long withPoint;
  private boolean hasComma;
  private boolean hasTrailingZero;
  private boolean hasSmallWhole;
  private boolean hasLargeWhole;

  /** The first ambiguous text, or null. */
  public @Nullable String example() {
    return example;
  }

  void countAmbiguous(String text) {
    if (example == null) {
      example = text;
    }
    int point = text.lastIndexOf('.');
    boolean isPoint = text.indexOf(',') < 0;
    withPoint += isPoint ? 1 : 0;
    hasComma |= !isPoint;
    hasTrailingZero |= isPoint && text.startsWith("0", point + 3);
  }

  /** Counts a number that is spelt without a mark. */
  void countWhole(double number) {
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
  @Nullable DecimalMark likelyMark(Sheet sheet) {
    boolean looksWhole = hasSmallWhole && !hasLargeWhole && (hasTrailingZero || withPoint > 1);
    boolean pointGroups = looksWhole || (withPoint > 1 && !sheet.name().isEmpty());
    return pointGroups || sheet.hasSemicolons() || (hasComma && withPoint > 0)
        ? null
        : DecimalMark.POINT;
  }
}
