package io.sheetberg.values;

import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** The two readings of {@code 1.234}. */
public enum DecimalMark {
  POINT,
  COMMA;

  public static DecimalMark of(Locale locale) {
    return DecimalFormatSymbols.getInstance(locale).getDecimalSeparator() == ',' ? COMMA : POINT;
  }
}
