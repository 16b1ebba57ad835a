package io.sheetberg.values;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * Prints the lines of {@code month-names.txt}. Like the {@linkplain CurrencySignsFile currency
 * signs}, they are kept in a file because loading the locales is slow.
 */
final class MonthNamesFile {
  private static final String LANGUAGES =
      "en bg ca cs da el et fi hi hr id lv ms nb pl ro ru sk sl sr-Latn th tr uk";

  private MonthNamesFile() {}

  public static void main(String[] arguments) {
    SetMultimap<String, Month> months = LinkedHashMultimap.create();
    for (String language : LANGUAGES.split(" ", -1)) {
      for (Month month : Month.values()) {
        for (TextStyle style :
            List.of(TextStyle.FULL, TextStyle.SHORT, TextStyle.FULL_STANDALONE)) {
          String name = month.getDisplayName(style, Locale.forLanguageTag(language));
          months.put(name.toLowerCase(Locale.ROOT).replaceFirst("\\.$", ""), month);
        }
      }
    }
    for (Month month : Month.values()) {
      System.out.println(
          months.keySet().stream()
              .filter(name -> name.matches("\\p{L}\\S{2,}"))
              .filter(name -> months.get(name).size() == 1 && months.containsEntry(name, month))
              .collect(Collectors.joining(" ")));
    }
  }
}
