package io.sheetberg.values;

import java.text.DecimalFormatSymbols;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The two readings of {@code 1.234}. */
public enum DecimalMark {
  POINT,
  COMMA;

  public static DecimalMark of(Locale locale) {
    return DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',' ? COMMA : POINT;
  }

  /**
   * The mark for a column's texts that both marks can read: the one that its other texts show, else
   * the sheet's, else the locale's. Null if none of them says.
   */
  public static @Nullable DecimalMark settle(
      ConventionVote<DecimalMark> column,
      ConventionVote<DecimalMark> sheet,
      @Nullable DecimalMark local) {
    // A column that mixes both marks is not settled by its neighbours.
    DecimalMark shown = column.hasEvidence() ? column.winner() : sheet.winner();
    return shown != null ? shown : local;
  }
}
