package io.sheetberg.values;

import static com.google.common.base.Preconditions.checkArgument;

import java.util.Arrays;
import java.util.Locale;

/** Reads a locale strictly, because the JDK takes an unknown one as month first. */
public final class Locales {
  private Locales() {}

  /**
   * Reads {@code en-AU} or {@code en_AU}.
   *
   * @throws IllegalArgumentException unless it has a real language and a real country
   */
  public static Locale parse(String tag) {
    Locale locale = Locale.forLanguageTag(tag.replace('_', '-'));
    checkArgument(!locale.getCountry().equals("UK"), "no such locale; did you mean \"en-GB\"?");
    checkArgument(
        Arrays.asList(Locale.getISOLanguages()).contains(locale.getLanguage())
            && Arrays.asList(Locale.getISOCountries()).contains(locale.getCountry())
            && locale.toLanguageTag().length() == tag.length(),
        "no such locale; write a language and a country, like en-GB, en-US or de-DE");
    checkArgument(
        Arrays.asList(Locale.getAvailableLocales()).contains(locale),
        "its conventions are not known; choose a locale that writes dates and numbers alike, such"
            + " as en-GB (31/01/2025, 1,234.5), en-US (01/31/2025) or de-DE (1.234,5)");
    return locale;
  }
}
