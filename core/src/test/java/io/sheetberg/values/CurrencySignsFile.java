package io.sheetberg.values;

import java.util.Currency;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * Prints the lines of {@code currency-signs.txt}: each locale's sign for its own currency. They are
 * kept in a file because loading every locale takes most of a second, and differs between JDKs.
 */
final class CurrencySignsFile {
  private CurrencySignsFile() {}

  public static void main(String[] arguments) {
    signs().forEach(System.out::println);
  }

  static Set<String> signs() {
    Set<String> countries = Set.of(Locale.getISOCountries());
    Set<String> signs = new TreeSet<>();
    for (Locale locale : Locale.getAvailableLocales()) {
      Currency currency =
          countries.contains(locale.getCountry()) ? Currency.getInstance(locale) : null;
      if (currency != null && !currency.getSymbol(locale).equals(currency.getCurrencyCode())) {
        signs.add(currency.getSymbol(locale).replaceAll("\\p{Cf}", "").replaceFirst("\\.$", ""));
      }
    }
    signs.remove("");
    return signs;
  }
}
