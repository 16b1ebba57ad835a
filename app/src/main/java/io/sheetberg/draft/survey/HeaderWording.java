package io.sheetberg.draft.survey;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import io.sheetberg.values.Names;
import io.sheetberg.values.NearMatch;
import io.sheetberg.values.Period;
import java.time.Month;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The words of a header, normalised so that two spellings compare equal.
 *
 * @param words singular, with common abbreviations spelt out
 * @param dateWords its numbers, month names and year placeholders, which may only date the column
 */
public record HeaderWording(List<String> words, List<String> dateWords) {
  /** How two headers' words compare, from the least alike. */
  public enum Likeness {
    /** They differ in a word that changes the meaning, such as net and gross. */
    OPPOSED,
    UNRELATED,
    SHARES_A_WORD,
    /** One says all that the other does, perhaps cut short or mistyped. */
    CONTAINED,
    SAME
  }

  private static final Pattern BREAKS =
      Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{L})(?=\\d)|(?<=\\d)(?=\\p{L})");
  private static final Pattern FOOTNOTE = Pattern.compile("\\d{4} \\D+ \\d $");
  private static final Pattern CURRENCY = Pattern.compile("\\p{Sc}");
  private static final Set<String> FILLERS = wordsOf("the of in for and");
  private static final Map<String, String> SPELT_OUT =
      spellings(
          "number no nr num nbr",
          "account acc acct ac",
          "amount amt",
          "quantity qty",
          "department dept",
          "description desc descr",
          "reference ref",
          "customer cust",
          "supplier vendor",
          "transaction txn trans",
          "invoice inv",
          "balance bal",
          "date dt",
          "year yr",
          "average avg",
          "expense expenditure",
          "pct percent percentage",
          "inr rs rupee",
          "million mn mio mln",
          "billion bn",
          "organisation organization org");
  private static final Set<String> ANY_AMOUNT = wordsOf("amount value spend");
  private static final Set<String> QUALIFIERS =
      wordsOf(
          "net gross vat tax inc incl including ex excl excluding before after budget actual plan"
              + " planned forecast target estimate estimated adjusted opening closing start end min"
              + " minimum max maximum average median mean debit credit male female pct rate ratio"
              + " per unit share change variance prior previous last next ytd mtd cumulative"
              + " thousand million billion k m bn usd eur gbp aud cad chf jpy inr kg lb tonne km mile"
              + " hour day week month quarter annual not non paid due new old from to");
  private static final List<String> MONTHS =
      Arrays.stream(Month.values()).map(month -> month.name().toLowerCase(Locale.ROOT)).toList();
  private static final int SHORTEST_CUT = 3;
  private static final int SHORTEST_WITH_A_TYPO = 4;

  public static HeaderWording of(String header) {
    List<String> words = new ArrayList<>();
    List<String> dateWords = new ArrayList<>(RollingYears.placeholders(header));
    String rest = RollingYears.PLACEHOLDER.matcher(header).replaceAll(" ");
    boolean isBare =
        !dateWords.isEmpty() && rest.codePoints().noneMatch(Character::isLetterOrDigit);
    String spaced = " " + (isBare ? "" : Names.words(BREAKS.matcher(rest).replaceAll(" "))) + " ";
    for (String word : Splitter.on(' ').omitEmptyStrings().split(spaced.replace(" a c ", " ac "))) {
      if (isNumber(word) || month(word) > 0) {
        dateWords.add(word);
      } else if (!FILLERS.contains(word)) {
        words.add(SPELT_OUT.getOrDefault(singular(word), singular(word)));
      }
    }
    // In "May 2020 Sales 3", the last digit marks a footnote.
    if (dateWords.size() == 3 && month(dateWords.get(0)) > 0 && FOOTNOTE.matcher(spaced).find()) {
      dateWords.remove(2);
    }
    return new HeaderWording(words, dateWords);
  }

  /** Whether the headers name different currencies by their signs, which no word shows. */
  public static boolean differInCurrency(String first, String second) {
    Set<String> own = signs(first);
    Set<String> others = signs(second);
    return !own.isEmpty() && !others.isEmpty() && !own.equals(others);
  }

  /** The header with a star for each date word. */
  public String starred(String header) {
    String starred = header.replace('*', ' ');
    for (String dateWord : dateWords) {
      String alone = isNumber(dateWord) ? "(?<!\\d)%s(?!\\d)" : "(?i)(?<!\\p{L})%s(?!\\p{L})";
      starred = starred.replaceFirst(alone.formatted(dateWord), "*");
    }
    return starred.replaceAll("\\*[^\\p{L}]*\\*", "*");
  }

  /**
   * How its date words stand to a period: {@code y0} for the period's year, {@code y-1} for the
   * year before, {@code m0} for its month. Null unless there are date words and each is one of
   * these.
   */
  public @Nullable String offsets(@Nullable Period period) {
    if (period == null || dateWords.isEmpty()) {
      return null;
    }
    List<String> offsets = dateWords.stream().map(dateWord -> offset(dateWord, period)).toList();
    return offsets.contains("") ? null : String.join(" ", offsets);
  }

  /**
   * The header with a placeholder for each date word; unchanged unless each is a year near the
   * period.
   */
  String dated(String header, @Nullable Period period) {
    String dated = header;
    for (String dateWord : dateWords) {
      String offset = period == null ? "" : offset(dateWord, period);
      if (!offset.startsWith("y")) {
        return header;
      }
      int years = Integer.parseInt(offset.substring(1));
      String placeholder = years == 0 ? "{year}" : "{year" + (years > 0 ? "+" : "") + years + "}";
      dated = dated.replaceFirst("(?<!\\d)" + dateWord + "(?!\\d)", placeholder);
    }
    return dated;
  }

  public Likeness likeness(HeaderWording other) {
    if (words.equals(other.words)) {
      return Likeness.SAME;
    }
    List<String> own = unmatched(words, other.words);
    List<String> others = unmatched(other.words, words);
    if (Stream.concat(own.stream(), others.stream()).anyMatch(QUALIFIERS::contains)) {
      return Likeness.OPPOSED;
    }
    if (own.size() == words.size()) {
      return Likeness.UNRELATED;
    }
    return own.isEmpty() || others.isEmpty() ? Likeness.CONTAINED : Likeness.SHARES_A_WORD;
  }

  private static List<String> unmatched(List<String> words, List<String> others) {
    return words.stream()
        .filter(word -> others.stream().noneMatch(o -> isSameWord(word, o)))
        .toList();
  }

  private static boolean isSameWord(String first, String second) {
    if (first.equals(second) || (ANY_AMOUNT.contains(first) && ANY_AMOUNT.contains(second))) {
      return true;
    }
    int shorter = Math.min(first.length(), second.length());
    if (shorter < SHORTEST_CUT
        || first.charAt(0) != second.charAt(0)
        || QUALIFIERS.contains(first)
        || QUALIFIERS.contains(second)) {
      return false;
    }
    // Only an added or dropped letter counts as a typo: "lost" and "list" are different words.
    return first.regionMatches(0, second, 0, shorter)
        || (shorter >= SHORTEST_WITH_A_TYPO
            && Math.abs(first.length() - second.length()) == 1
            && NearMatch.of(first, List.of(second)) != null);
  }

  private static String offset(String dateWord, Period period) {
    if (!isNumber(dateWord)) {
      return month(dateWord) == period.end().getMonthValue() ? "m0" : "";
    }
    for (int offset = -2; offset <= 1; offset++) {
      String year = String.valueOf(period.end().getYear() + offset);
      if (dateWord.equals(year) || dateWord.equals(year.substring(2))) {
        return "y" + offset;
      }
    }
    return "";
  }

  private static boolean isNumber(String word) {
    return CharMatcher.inRange('0', '9').matchesAllOf(word);
  }

  /** From 1, or 0 if the word is no month. */
  private static int month(String word) {
    for (int month = 0; month < MONTHS.size(); month++) {
      String name = MONTHS.get(month);
      if (name.equals(word) || (word.length() == SHORTEST_CUT && name.startsWith(word))) {
        return month + 1;
      }
    }
    return 0;
  }

  private static String singular(String word) {
    boolean isPlural =
        word.length() > SHORTEST_CUT
            && word.endsWith("s")
            && !word.endsWith("ss")
            && !SPELT_OUT.containsKey(word);
    return isPlural ? word.substring(0, word.length() - 1) : word;
  }

  private static Set<String> signs(String header) {
    return CURRENCY.matcher(header).results().map(sign -> sign.group()).collect(Collectors.toSet());
  }

  private static Set<String> wordsOf(String words) {
    return Set.copyOf(Splitter.on(' ').splitToList(words));
  }

  /** Each line is a word and its other spellings. */
  private static Map<String, String> spellings(String... lines) {
    ImmutableMap.Builder<String, String> spellings = ImmutableMap.builder();
    for (String line : lines) {
      List<String> words = Splitter.on(' ').splitToList(line);
      words.forEach(word -> spellings.put(word, words.get(0)));
    }
    return spellings.buildOrThrow();
  }
}
