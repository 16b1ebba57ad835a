package io.sheetberg.values;

import java.time.Month;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Month names in English, German, French, Spanish, Italian, Portuguese, Dutch and Swedish. */
final class Months {
  /** For each month, the spellings without accents that mean a month wherever they stand. */
  static final List<String> NAMES =
      List.of(
          "january jan januar janner janvier janv enero gennaio janeiro januari",
          "february feb februar fevrier fevr febrero febbraio fevereiro februari",
          "march mar marz maerz mrz mars marzo marco maart mrt",
          "april apr avril avr abril aprile",
          "may mai mayo maggio maio mei",
          "june jun juni juin junio giugno junho",
          "july jul juli juillet juil julio luglio julho",
          "august aug aout agosto augustus augusti",
          "september sep sept septembre septiembre settembre setembro",
          "october oct oktober okt octobre octubre ottobre outubro",
          "november nov novembre noviembre novembro",
          "december dec dezember dez decembre diciembre dicembre dezembro");

  // These are also ordinary words, so they count only between a day and a year.
  private static final List<String> SHORT =
      List.of(
          "ene gen", "fev", "mar", "abr", "mag maj", "giu", "lug", "ago", "set", "ott out", "nov",
          "dic des");

  /** Every spelling; January's group is 0. */
  static final Vocabulary ALL = all();

  private Months() {}

  /** Null for a word that names no month in any language that is known. */
  static @Nullable String inEnglish(String word) {
    int month = ALL.group(word, 0, word.length());
    return month == Vocabulary.ABSENT ? LocalDates.englishMonth(word) : Month.of(month + 1).name();
  }

  private static Vocabulary all() {
    String[] groups = new String[NAMES.size()];
    for (int month = 0; month < groups.length; month++) {
      groups[month] = String.join(" ", NAMES.get(month), SHORT.get(month));
    }
    return new Vocabulary(List.of(groups));
  }
}
