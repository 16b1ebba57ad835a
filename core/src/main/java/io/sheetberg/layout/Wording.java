package io.sheetberg.layout;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** How much a label sounds like a total's, from least to most. */
enum Wording {
  NONE,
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
  private static final Set<String> TOTALS =
      words(
          "total totals totale totali totales totaux totais totaal totalen totalt ttl sum summe"
              + " summa suma soma somme somma gesamt insgesamt zusammen ergebnis razem ogółem"
              + " celkem spolu összesen yhteensä ialt ukupno skupaj kokku toplam ensemble итого"
              + " всего σύνολο 合计 合計 总计 総計 小计 小計");
  private static final Set<String> SUBTOTALS =
      words(
          "subtotal subtotals subtotaal subtotale subtotales grandtotal eindtotaal zwischensumme"
              + " gesamtsumme gesamtergebnis endsumme gesamtbetrag delsumma totalsumma");
  private static final Set<String> QUALIFIERS =
      words("grand sub sous overall general général generale geral gran report page");
  private static final Set<String> LINKS = words("for of all für pour voor per");
  private static final Set<String> STATISTICS =
      words(
          "average averages avg mean median count minimum maximum percent percentage percentages"
              + " durchschnitt mittelwert anzahl moyenne promedio gemiddelde");
  private static final Set<String> WHOLES = words("all overall alle");
  private static final Set<String> ROLLUPS = words("summary group combined consolidated ytd");
  private static final Set<String> WORLD = words("world");
  private static final Set<String> SUMMARIES =
      words(
          "net gross profit surplus deficit ebit ebitda statewide nationwide national forward"
              + " übertrag min max std stdev stddev");
  private static final Set<String> BALANCES = words("balance bal");
  private static final Set<String> COMPANIES =
      words("ltd limited inc llc llp plc gmbh pty corp sarl");
  private static final Pattern MARKS =
      Pattern.compile("\\[[^\\]]*]|\\((?![^)]*(?i:total))[^)]*\\)");
  private static final Pattern PUNCTUATED = Pattern.compile("\\W*\\p{L}+\\s*(?:[,:]|[-–—]\\s)");
  private static final Pattern PLURAL = Pattern.compile("(?:ies|y|es?|s|en?)$");
  private static final CharMatcher DIGIT = CharMatcher.inRange('0', '9');
  private static final Splitter WORDS =
      Splitter.on(CharMatcher.forPredicate(Character::isLetter).negate()).omitEmptyStrings();
  private static final int HASH_MASK = 0xFFFF;
  private static final BitSet FIRST_WORDS = hashes(word -> word);
  private static final BitSet LAST_WORDS = hashes(StringBuilder::reverse);

  static Wording of(String label) {
    if (!mayCount(label)) {
      return NONE;
    }
    List<String> words = wordsOf(label);
    if (words.isEmpty() || COMPANIES.contains(Iterables.getLast(words))) {
      return NONE;
    }
    if (BALANCES.contains(words.get(0)) && Phrases.FORWARD.isIn(label)) {
      return SUMMARY;
    }
    Wording total = ofTotal(label, words);
    // "5 to 9 percent" is a band of records.
    return total != NONE
            || (DIGIT.matchesAnyOf(label) && STATISTICS.contains(Iterables.getLast(words)))
        ? total
        : ofSummary(words);
  }

  boolean isTotal() {
    return this == OPENS_WITH_TOTAL || this == TOTAL_OF || this == TOTAL;
  }

  static boolean hasTotalWord(String text) {
    return wordsOf(text).stream()
        .anyMatch(word -> TOTALS.contains(word) || SUBTOTALS.contains(word));
  }

  static boolean hasWholeWord(String text) {
    return wordsOf(text).stream().anyMatch(word -> WHOLES.contains(word) || ROLLUPS.contains(word));
  }

  /** Whether a label names a count, an average or a share, whose figures are no sums. */
  static boolean isStatistic(String label) {
    return label.contains("%") || wordsOf(label).stream().anyMatch(STATISTICS::contains);
  }

  /** Whether a label is "all" and then only words that a text has, whatever their endings. */
  static boolean isAllOf(String label, String text) {
    List<String> words = wordsOf(label);
    if (words.size() < 2 || !WHOLES.contains(words.get(0))) {
      return false;
    }
    List<String> stems = wordsOf(text).stream().map(Wording::stem).toList();
    return words.stream().skip(1).map(Wording::stem).allMatch(stems::contains);
  }

  private static String stem(String word) {
    return PLURAL.matcher(word).replaceFirst("");
  }

  /** A label without its words of totalling: "Total for Payroll" and "PAYROLL:" are the same. */
  static String subject(String label) {
    return String.join(
        " ",
        wordsOf(label).stream()
            .filter(word -> !TOTALS.contains(word) && !SUBTOTALS.contains(word))
            .filter(word -> !LINKS.contains(word))
            .toList());
  }

  /** A quick test of a text's first and last words, which nearly every record's cells fail. */
  static boolean mayCount(String text) {
    int length = text.length();
    if (length == 0
        || length > MAX_LENGTH
        || (DIGIT.matches(text.charAt(0)) && DIGIT.matches(text.charAt(length - 1)))) {
      return false;
    }
    int start = 0;
    while (start < length && !isLetter(text.charAt(start))) {
      start++;
    }
    int hash = 0;
    int end = start;
    for (; end < length && isLetter(text.charAt(end)); end++) {
      hash = mix(hash, text.charAt(end));
    }
    return FIRST_WORDS.get(hash & HASH_MASK) || (end < length && endsInKnownWord(text, end));
  }

  private static boolean endsInKnownWord(String text, int from) {
    int end = text.length();
    char last = text.charAt(end - 1);
    if (last == ')' || last == ']') {
      int open = text.lastIndexOf(last == ')' ? '(' : '[');
      if (open > from && isKnownBefore(text, from, open)) {
        return true;
      }
    }
    return isKnownBefore(text, from, end);
  }

  private static boolean isKnownBefore(String text, int from, int to) {
    int at = to - 1;
    while (at >= from && !isLetter(text.charAt(at))) {
      at--;
    }
    int hash = 0;
    for (; at >= from && isLetter(text.charAt(at)); at--) {
      hash = mix(hash, text.charAt(at));
    }
    return LAST_WORDS.get(hash & HASH_MASK);
  }

  private static boolean isLetter(char character) {
    return character < 128 ? (char) ((character | 32) - 'a') < 26 : Character.isLetter(character);
  }

  private static int mix(int hash, char letter) {
    return hash * 37 + (letter < 128 ? letter | 32 : Character.toLowerCase(letter));
  }

  private static BitSet hashes(UnaryOperator<StringBuilder> order) {
    BitSet hashes = new BitSet();
    for (String word :
        Iterables.concat(
            List.of(
                TOTALS, SUBTOTALS, QUALIFIERS, STATISTICS, WHOLES, WORLD, SUMMARIES, BALANCES))) {
      int hash = 0;
      for (char letter : order.apply(new StringBuilder(word)).toString().toCharArray()) {
        hash = mix(hash, letter);
      }
      hashes.set(hash & HASH_MASK);
    }
    return hashes;
  }

  private static Wording ofTotal(String label, List<String> words) {
    String first = words.get(0);
    String last = Iterables.getLast(words);
    String second = words.size() > 1 ? words.get(1) : "";
    if (SUBTOTALS.contains(first) || SUBTOTALS.contains(last)) {
      return TOTAL;
    }
    if (QUALIFIERS.contains(first) && TOTALS.contains(second)) {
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
    return TOTALS.contains(last) && !"sum".equals(last) ? TOTAL_OF : NONE;
  }

  private static Wording ofSummary(List<String> words) {
    if (WORLD.containsAll(words)) {
      return STATISTIC;
    }
    if (words.contains("other") || words.contains("others")) {
      return NONE;
    }
    for (String word : List.of(words.get(0), Iterables.getLast(words))) {
      if (STATISTICS.contains(word) || WHOLES.contains(word)) {
        return words.size() == 1 ? STATISTIC : SUMMARY;
      }
      if (SUMMARIES.contains(word)) {
        return SUMMARY;
      }
    }
    return NONE;
  }

  private static List<String> wordsOf(String label) {
    boolean marked = label.indexOf('(') >= 0 || label.indexOf('[') >= 0;
    return WORDS.splitToList(
        (marked ? MARKS.matcher(label).replaceAll(" ") : label).toLowerCase(Locale.ROOT));
  }

  private static Set<String> words(String spaced) {
    return ImmutableSet.copyOf(Splitter.on(' ').split(spaced));
  }
}
