package io.sheetberg.layout.words;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How much a label sounds as if its row restates others, from least to most. */
public enum Wording {
  NONE,
  /** "Of which: wages". */
  PART,
  /** "Opening balance", but also "Balance transfer". */
  BALANCE,
  /** "Net income", "Statewide percentage", but also "All Saints School". */
  SUMMARY,
  /** "Total assets", but also "Total Gas & Power". */
  OPENS_WITH_TOTAL,
  /** "Average", "Count", "All" or "World" alone. */
  STATISTIC,
  /** "Alaska total", "Total for Payroll". */
  TOTAL_OF,
  /** "Total" alone, or any "Grand total" or "Subtotal". */
  TOTAL;

  private static final int MAX_LENGTH = 120;
  private static final int HASH_MASK = 0xFFFF;

  /** The hashes of all the words that a label may start or end with to be more than NONE. */
  private static final BitSet KNOWN = new BitSet();

  private static final Set<String> TOTALS = known("TOTALS");
  private static final Set<String> SUBTOTALS = known("SUBTOTALS");
  private static final Set<String> QUALIFIERS = known("QUALIFIERS");
  private static final Set<String> STATISTICS = known("STATISTICS");
  private static final Set<String> WHOLES = known("WHOLES");
  private static final Set<String> SUMMARIES = known("SUMMARIES");
  private static final Set<String> BALANCES = known("BALANCES");

  private static final Set<String> PART_STARTS = known("PART_STARTS");
  private static final Set<String> LINKS = Lexicon.words("LINKS");
  private static final Set<String> ROLLUPS = Lexicon.words("ROLLUPS");
  private static final Set<String> COMPANIES = Lexicon.words("COMPANIES");
  private static final Supplier<Set<String>> COUNTRIES =
      Suppliers.memoize(
          () ->
              Stream.of(Locale.getISOCountries())
                  .map(code -> subject(new Locale("", code).getDisplayCountry(Locale.ENGLISH)))
                  .collect(Collectors.toSet()));
  private static final Pattern PARTS = Lexicon.pattern("PART");
  private static final Pattern MARKS =
      Pattern.compile("\\[[^\\]]*]|\\((?![^)]*(?i:total))[^)]*\\)");
  private static final Pattern PUNCTUATED = Pattern.compile("\\W*\\p{L}+\\s*(?:[,:]|[-–—]\\s)");
  private static final Pattern PLURAL = Pattern.compile("(?:ies|y|es?|s|en?)$");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final Splitter WORDS =
      Splitter.on(CharMatcher.forPredicate(Character::isLetter).negate()).omitEmptyStrings();

  public static Wording of(String label) {
    List<String> words = mayCount(label) ? wordsOf(label) : List.of();
    if (words.isEmpty() || COMPANIES.contains(Iterables.getLast(words))) {
      return NONE;
    }
    String first = words.get(0);
    String last = Iterables.getLast(words);
    String second = words.size() > 1 ? words.get(1) : "";
    if (PART_STARTS.contains(first) && PARTS.matcher(label).lookingAt()) {
      return PART;
    }
    if (SUBTOTALS.contains(first)
        || SUBTOTALS.contains(last)
        || (QUALIFIERS.contains(first) && TOTALS.contains(second))) {
      return TOTAL;
    }
    if (TOTALS.contains(first)) {
      if (words.size() == 1 || (words.size() == 2 && QUALIFIERS.contains(second))) {
        return TOTAL;
      }
      return LINKS.contains(second) || PUNCTUATED.matcher(label).lookingAt()
          ? TOTAL_OF
          : OPENS_WITH_TOTAL;
    }
    // A "lump sum" is one payment.
    if (TOTALS.contains(last) && !"sum".equals(last)) {
      return TOTAL_OF;
    }
    // "5 to 9 percent" is a band of records.
    boolean band = DIGIT.matchesAnyOf(label) && STATISTICS.contains(last);
    if (band || words.contains("other") || words.contains("others")) {
      return NONE;
    }
    for (String word : List.of(first, last)) {
      if (STATISTICS.contains(word) || WHOLES.contains(word) || words.equals(List.of("world"))) {
        return words.size() == 1 ? STATISTIC : SUMMARY;
      } else if (SUMMARIES.contains(word)) {
        return SUMMARY;
      }
    }
    return BALANCES.contains(first) || BALANCES.contains(last) ? BALANCE : NONE;
  }

  public boolean isTotal() {
    return this == OPENS_WITH_TOTAL || this == TOTAL_OF || this == TOTAL;
  }

  /** Whether a column's header or a sheet's name says total anywhere: "Gesamt", "Q1 total". */
  public static boolean saysTotal(String text) {
    return hasAny(text, TOTALS) || hasAny(text, SUBTOTALS);
  }

  /** Whether a name says total, or suggests the whole of several parts: "Summary", "All shops". */
  public static boolean suggestsWhole(String name) {
    return saysTotal(name) || hasAny(name, WHOLES) || hasAny(name, ROLLUPS);
  }

  /** Whether a label names a count, an average or a share, whose figures are no sums. */
  public static boolean isStatistic(String label) {
    return label.contains("%") || hasAny(label, STATISTICS);
  }

  public static boolean isCountry(String label) {
    return COUNTRIES.get().contains(subject(label));
  }

  /** Whether a label is "all" and then only words that a text has, whatever their endings. */
  public static boolean isAllOf(String label, String text) {
    List<String> words = wordsOf(label);
    return words.size() > 1
        && WHOLES.contains(words.get(0))
        && stems(wordsOf(text)).containsAll(stems(words.subList(1, words.size())));
  }

  /** A label without its words of totalling: "Total for Payroll" and "PAYROLL:" are the same. */
  public static String subject(String label) {
    return wordsOf(label).stream()
        .filter(
            word -> !TOTALS.contains(word) && !SUBTOTALS.contains(word) && !LINKS.contains(word))
        .collect(Collectors.joining(" "));
  }

  private static List<String> stems(List<String> words) {
    return Lists.transform(words, word -> PLURAL.matcher(word).replaceFirst(""));
  }

  private static boolean hasAny(String text, Set<String> words) {
    return wordsOf(text).stream().anyMatch(words::contains);
  }

  private static List<String> wordsOf(String label) {
    boolean marked = label.indexOf('(') >= 0 || label.indexOf('[') >= 0;
    String plain = marked ? MARKS.matcher(label).replaceAll(" ") : label;
    List<String> words = WORDS.splitToList(plain.replace('İ', 'i').toLowerCase(Locale.ROOT));
    // Old reports stress a word by spacing it: "T O T A L".
    boolean spaced = words.size() > 1 && words.stream().allMatch(word -> word.length() == 1);
    return spaced ? List.of(String.join("", words)) : words;
  }

  /** A quick test of a text's first and last words, which nearly every record's cells fail. */
  private static boolean mayCount(String text) {
    int end = text.length();
    if (end == 0
        || end > MAX_LENGTH
        || (DIGIT.matches(text.charAt(0)) && DIGIT.matches(text.charAt(end - 1)))) {
      return false;
    }
    int start = 0;
    while (start < end && !isLetter(text.charAt(start))) {
      start++;
    }
    char last = text.charAt(end - 1);
    int bracket = last == ')' || last == ']' ? text.lastIndexOf(last == ')' ? '(' : '[') : -1;
    return KNOWN.get(hash(text, start))
        || endsInKnownWord(text, start, end)
        || endsInKnownWord(text, start, bracket)
        || (end > 4 && text.charAt(1) == ' ' && text.charAt(3) == ' ');
  }

  private static boolean endsInKnownWord(String text, int firstWord, int end) {
    int at = end;
    while (at > firstWord && !isLetter(text.charAt(at - 1))) {
      at--;
    }
    while (at > firstWord && isLetter(text.charAt(at - 1))) {
      at--;
    }
    return at > firstWord && KNOWN.get(hash(text, at));
  }

  private static int hash(String text, int word) {
    int hash = 0;
    for (int at = word; at < text.length() && isLetter(text.charAt(at)); at++) {
      char letter = text.charAt(at);
      hash = hash * 37 + (letter < 128 ? letter | 32 : Character.toLowerCase(letter));
    }
    return hash & HASH_MASK;
  }

  private static boolean isLetter(char character) {
    return character < 128 ? (char) ((character | 32) - 'a') < 26 : Character.isLetter(character);
  }

  private static Set<String> known(String entry) {
    Set<String> words = Lexicon.words(entry);
    words.forEach(word -> KNOWN.set(hash(word, 0)));
    return words;
  }
}
