package io.sheetberg.values;

import java.time.Month;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Respells the periods of a title, which is prose, as the names of files spell them. */
final class TitleSpelling {
  private static final Pattern WORD_BEFORE_A_YEAR =
      Pattern.compile("(?<!\\p{L})\\p{L}{4,12}(?=\\W{1,3}\\d{4})");
  private static final Pattern IBERIAN_DATE =
      Pattern.compile("(?i)(?:(?<=\\d) de)? (\\p{L}{4,10}) del? (?=\\d{4})");
  private static final Pattern EAST_ASIAN_DATE =
      Pattern.compile("(\\d{4}) ?[年년] ?(0?[1-9]|1[0-2]) ?[月월](?: ?(\\d\\d?) ?[日일])?");
  private static final List<String> ORDINALS = List.of("first", "second", "third", "fourth");
  private static final Pattern ORDINAL_QUARTER =
      Pattern.compile("(?i)\\b(" + String.join("|", ORDINALS) + ")[- ]quarter\\b");
  private static final Pattern TRIMESTER =
      Pattern.compile("(?i)\\b([1-4])(?:\\.?[º°o]|er|[eè]me|e)? trimestre(?: del?)?\\b");

  private TitleSpelling() {}

  static String usual(String title) {
    String text = TRIMESTER.matcher(title).replaceAll("Q$1");
    text = ORDINAL_QUARTER.matcher(text).replaceAll(TitleSpelling::quarter);
    text = IBERIAN_DATE.matcher(" " + text).replaceAll(TitleSpelling::withoutDe).strip();
    text = EAST_ASIAN_DATE.matcher(text).replaceAll(TitleSpelling::numericDate);
    return WORD_BEFORE_A_YEAR.matcher(text).replaceAll(word -> month(word.group()));
  }

  private static String quarter(MatchResult quarter) {
    return "Q" + (ORDINALS.indexOf(quarter.group(1).toLowerCase(Locale.ROOT)) + 1);
  }

  private static String withoutDe(MatchResult date) {
    String word = date.group(1);
    return Months.ALL.group(word, 0, word.length()) == Vocabulary.ABSENT ? "$0" : " $1 ";
  }

  private static String numericDate(MatchResult date) {
    String month = Month.of(Integer.parseInt(date.group(2))).name();
    return date.group(3) == null ? " " + month + " $1 " : " $1-$2-$3 ";
  }

  /** "Febuary 2025" has one slip in it, and no other word is that near a long month's name. */
  private static String month(String word) {
    String english = LocalDates.englishMonth(word);
    if (english != null) {
      return english;
    }
    return Stream.of(Month.values())
        .map(Month::name)
        .filter(month -> month.length() > "AUGUST".length())
        .filter(month -> isOneSlipApart(month, word.toUpperCase(Locale.ROOT)))
        .findFirst()
        .orElse(word);
  }

  private static boolean isOneSlipApart(String month, String word) {
    return month.charAt(0) == word.charAt(0) && new LevenshteinDistance(1).apply(month, word) >= 0;
  }
}
