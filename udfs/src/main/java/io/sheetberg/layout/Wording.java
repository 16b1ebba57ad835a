package io.sheetberg.layout;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** How much a label sounds like a total's, from least to most. */
enum Wording {
  NONE,
  /** "Net income", "Statewide percentage", but also "All Saints School". */
  SUMMARY,
  /** "Total assets", but also "Total Gas & Power". */
  OPENS_WITH_TOTAL,
  /** "Average", "Count" or "All" alone. */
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
  private static final Set<String> SUMMARIES =
      words("net gross profit surplus deficit ebit ebitda statewide nationwide national forward");
  private static final Set<String> COMPANIES =
      words("ltd limited inc llc llp plc gmbh pty corp sarl");
  private static final Pattern MARKS =
      Pattern.compile("\\[[^\\]]*]|\\((?![^)]*(?i:total))[^)]*\\)");
  private static final Pattern PUNCTUATED = Pattern.compile("\\W*\\p{L}+\\s*(?:[,:]|[-–—]\\s)");
  private static final Splitter WORDS = Splitter.onPattern("\\P{L}+").omitEmptyStrings();
  private static final BitSet ENDS = ends();

  static Wording of(String label) {
    if (!mayCount(label)) {
      return NONE;
    }
    List<String> words = wordsOf(label);
    if (words.isEmpty() || COMPANIES.contains(Iterables.getLast(words))) {
      return NONE;
    }
    Wording total = ofTotal(label, words);
    return total != NONE ? total : ofSummary(words);
  }

  boolean isTotal() {
    return this == OPENS_WITH_TOTAL || this == TOTAL_OF || this == TOTAL;
  }

  /** Whether a label names a count, an average or a share, whose figures are no sums. */
  static boolean isStatistic(String label) {
    return label.contains("%") || wordsOf(label).stream().anyMatch(STATISTICS::contains);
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

  /** A quick test of a text's two ends, which nearly every record's cells fail. */
  static boolean mayCount(String text) {
    if (text.length() > MAX_LENGTH) {
      return false;
    }
    int start = 0;
    int end = text.length();
    while (start < end && !isLetter(text.charAt(start))) {
      start++;
    }
    if (start == end) {
      return false;
    }
    if (ENDS.get(hash(text, start, end, 0))) {
      return true;
    }
    char last = text.charAt(end - 1);
    if (last == ')' || last == ']') {
      return true;
    }
    while (!isLetter(text.charAt(end - 1))) {
      end--;
    }
    return ENDS.get(hash(text, Math.max(start, end - 3), end, 1));
  }

  private static boolean isLetter(char character) {
    return character < 128 ? (char) ((character | 32) - 'a') < 26 : Character.isLetter(character);
  }

  private static int hash(String text, int start, int end, int seed) {
    int hash = seed;
    for (int at = start; at < Math.min(end, start + 3); at++) {
      char character = text.charAt(at);
      hash = hash * 37 + (character < 128 ? character | 32 : Character.toLowerCase(character));
    }
    return hash & 0xFFFF;
  }

  private static BitSet ends() {
    BitSet ends = new BitSet();
    for (Set<String> words :
        List.of(TOTALS, SUBTOTALS, QUALIFIERS, STATISTICS, WHOLES, SUMMARIES)) {
      for (String word : words) {
        ends.set(hash(word, 0, word.length(), 0));
        ends.set(hash(word, Math.max(0, word.length() - 3), word.length(), 1));
      }
    }
    return ends;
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
    return TOTALS.contains(last) && !last.equals("sum") ? TOTAL_OF : NONE;
  }

  private static Wording ofSummary(List<String> words) {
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
    return WORDS.splitToList(MARKS.matcher(label).replaceAll(" ").toLowerCase(Locale.ROOT));
  }

  private static Set<String> words(String spaced) {
    return ImmutableSet.copyOf(Splitter.on(' ').split(spaced));
  }
}
