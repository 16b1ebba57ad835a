package io.sheetberg.layout.words;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.sheetberg.values.Memo;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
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

  private static final Set<String> TOTALS = Lexicon.words("TOTALS");
  private static final Set<String> SUBTOTALS = Lexicon.words("SUBTOTALS");
  private static final Set<String> QUALIFIERS = Lexicon.words("QUALIFIERS");
  private static final Set<String> STATISTICS = Lexicon.words("STATISTICS");
  private static final Set<String> WHOLES = Lexicon.words("WHOLES");
  private static final Set<String> SUMMARIES = Lexicon.words("SUMMARIES");
  private static final Set<String> BALANCES = Lexicon.words("BALANCES");
  private static final Set<String> PART_STARTS = Lexicon.words("PART_STARTS");
  private static final Memo<List<String>> WORDS = new Memo<>(Wording::wordsOf);
  private static final Set<String> LINKS = Lexicon.words("LINKS");
  private static final Set<String> ROLLUPS = Lexicon.words("ROLLUPS");
  private static final Set<String> COMPANIES = Lexicon.words("COMPANIES");

  private static final Pattern PARTS = Lexicon.pattern("PART");
  private static final Pattern MARKS = Lexicon.pattern("MARKS");
  private static final Pattern PUNCTUATED = Pattern.compile("\\W*\\p{L}+\\s*(?:[,:]|[-–—]\\s)");

  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final Splitter LETTERS =
      Splitter.on(CharMatcher.forPredicate(Character::isLetter).negate()).omitEmptyStrings();

  /** The hashes of all the words that a label may start or end with to be more than NONE. */
  private static final BitSet KNOWN =
      Stream.of(TOTALS, SUBTOTALS, QUALIFIERS, STATISTICS, WHOLES, SUMMARIES, BALANCES, PART_STARTS)
          .flatMapToInt(words -> words.stream().mapToInt(it -> it.chars().reduce(0, Wording::hash)))
          .collect(BitSet::new, BitSet::set, BitSet::or);

  public static Wording of(String label) {
    if (!mayCount(label)) {
      return NONE;
    } else if (PARTS.matcher(label).lookingAt()) {
      return PART;
    }
    List<String> words = WORDS.apply(label);
    if (words.isEmpty() || COMPANIES.contains(Iterables.getLast(words))) {
      return NONE;
    }
    String first = words.get(0);
    String last = Iterables.getLast(words);
    String second = words.size() > 1 ? words.get(1) : "";
    boolean qualified = QUALIFIERS.contains(first) && TOTALS.contains(second);
    if (qualified || SUBTOTALS.contains(first) || SUBTOTALS.contains(last)) {
      return TOTAL;
    }
    if (TOTALS.contains(first)) {
      boolean plain = words.size() == 1 || (words.size() == 2 && QUALIFIERS.contains(second));
      boolean linked = LINKS.contains(second) || PUNCTUATED.matcher(label).lookingAt();
      return plain ? TOTAL : linked ? TOTAL_OF : OPENS_WITH_TOTAL;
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
    return Stream.of(Locale.getISOCountries())
        .map(code -> new Locale("", code).getDisplayCountry(Locale.ENGLISH))
        .anyMatch(subject(label)::equalsIgnoreCase);
  }

  /** Whether a label is "all" and then only words that a text has, whatever their endings. */
  public static boolean isAllOf(String label, String text) {
    List<String> words = WORDS.apply(label);
    Stream<String> stems = words.stream().skip(1).map(it -> it.replaceFirst("(ie|e)?[sn]?$", ""));
    boolean all = words.size() > 1 && WHOLES.contains(words.get(0));
    return all && stems.allMatch(subject(text)::contains);
  }

  /** Whether a title has a label within it, or the label spells out the title's first clause. */
  public static boolean isAbout(String title, String label) {
    String name = " " + subject(label) + " ";
    String clause = subject(title.replaceFirst("(?s),.*", ""));
    boolean spelt = Phrase.SEVERAL_WORDS.isIn(clause) && name.contains(clause);
    boolean within = name.length() > 5 && (" " + subject(title) + " ").contains(name);
    return (spelt || within) && !Phrase.YEAR.isIn(label);
  }

  /** A label without its words of totalling: "Total for Payroll" and "PAYROLL:" are the same. */
  public static String subject(String label) {
    List<String> words = new ArrayList<>(WORDS.apply(label));
    List.of(TOTALS, SUBTOTALS, LINKS).forEach(words::removeAll);
    return String.join(" ", words);
  }

  private static boolean hasAny(String text, Set<String> words) {
    return !Collections.disjoint(words, WORDS.apply(text));
  }

  private static List<String> wordsOf(String label) {
    boolean marked = label.indexOf('(') >= 0 || label.indexOf('[') >= 0;
    String plain = marked ? MARKS.matcher(label).replaceAll(" ") : label;
    List<String> words = LETTERS.splitToList(plain.replace('İ', 'i').toLowerCase(Locale.ROOT));
    // Old reports stress a word by spacing it: "T O T A L".
    boolean spaced = words.size() > 1 && words.stream().allMatch(word -> word.length() == 1);
    return spaced ? List.of(String.join("", words)) : words;
  }

  /** A quick test of a text's first and last words, which nearly every record's cells fail. */
  private static boolean mayCount(String text) {
    int end = text.length();
    boolean known = end > 4 && text.charAt(1) == ' ' && text.charAt(3) == ' ';
    int word = 0;
    int last = 0;
    for (int at = 0; at <= end && end <= MAX_LENGTH; at++) {
      char next = at < end ? text.charAt(at) : '(';
      if (next < 128 ? (char) ((next | 32) - 'a') < 26 : Character.isLetter(next)) {
        word = hash(word, next);
        // Chinese and Japanese put no space after a word.
        known |= next > '\u3000' && KNOWN.get(word);
      } else {
        known |= last == 0 && KNOWN.get(word);
        last = word == 0 ? last : word;
        known |= (next == '(' || next == '[') && KNOWN.get(last);
        word = 0;
      }
    }
    return known && !(DIGIT.matches(text.charAt(0)) && DIGIT.matches(text.charAt(end - 1)));
  }

  private static int hash(int start, int letter) {
    return (start * 37 + (letter < 128 ? letter | 32 : Character.toLowerCase(letter))) & HASH_MASK;
  }
}
