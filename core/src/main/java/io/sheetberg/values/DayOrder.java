package io.sheetberg.values;

import java.time.chrono.IsoChronology;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.FormatStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The two readings of {@code 03/04/2025}. */
public enum DayOrder {
  DAY_FIRST,
  MONTH_FIRST;

  /** Null for a locale that does not say, because it writes the year first. */
  public static @Nullable DayOrder of(Locale locale) {
    char first = firstField(FormatStyle.SHORT, locale);
    if (first == 'M') {
      return MONTH_FIRST;
    }
    return first == 'd' || firstField(FormatStyle.LONG, locale) == 'd' ? DAY_FIRST : null;
  }

  private static char firstField(FormatStyle style, Locale locale) {
    return DateTimeFormatterBuilder.getLocalizedDateTimePattern(
            style, null, IsoChronology.INSTANCE, locale)
        .charAt(0);
  }
}
