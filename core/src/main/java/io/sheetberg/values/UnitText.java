package io.sheetberg.values;

import com.google.common.base.Splitter;
import java.util.Currency;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The unit that a header or a title states, as in {@code Sales (£'000)} or {@code in USD millions}.
 *
 * @param currency as {@link NumberText#currency} spells it; null for none, or for several
 * @param scale the power of ten; 0 for none, or for several
 */
public record UnitText(@Nullable String currency, int scale, boolean isPercent) {
  public static final UnitText NONE = new UnitText(null, 0, false);

  private static final String SIGN =
      "(?:\\p{Sc}|\\b(?:usd|eur|gbp|chf|aud|cad|nzd|jpy|[sn]ek|nok|dkk))";

  /** Not after a figure: "Payments over £1 million" are in pounds. */
  private static final String NO_FIGURE = "(?<![\\d,.]|\\d )";

  private static final Map<Integer, Pattern> SCALES =
      Map.of(
          3,
              scale(
                  "k",
                  "thousands?|thous|tsd|tausend|milliers|(?<=en )miles|miles(?= de)|mil(?= reais)|(?<=\\$ )mil|тыс|тис|tys|tis(?=\\.)|tusen|tusinde|ribu(?:an)?|migliaia|milhares|duizend(?:en)?|tkr|t[sn]ek|tnok|tdkk|tchf|teur|000s|000['’]s",
                  "|千[円元]|천 ?원|" + NO_FIGURE + "(?:['’‘`(]|" + SIGN + " ?|\\bin )000(?![\\d,.'’])"),
          5, scale("lakh", "lakhs?|lacs", ""),
          6,
              scale(
                  "m|mm",
                  "millions?|millionen|millones|milioni|milhões|miljoen(?:en)?|mkr|mn|mln|mio|млн|miljoner|millioner|milyon|juta(?:an)?",
                  "|百万[円元]|백만 ?원"),
          4, Pattern.compile("(?<![\\d百千])万[円元]"),
          8, Pattern.compile("(?<!\\d)[億亿][円元]"),
          7, scale("crore", "crores?", ""),
          9,
              scale(
                  "b",
                  "billions?|bn|bln|mrd|milliarden|milliards?|miliardi|млрд|mld|miljard(?:en)?",
                  ""));

  private static final Pattern CURRENCY = Pattern.compile("(?:\\b[A-Z]{1,2})?\\p{Sc}|\\p{L}{3,}");
  private static final Map<String, String> CURRENCY_WORDS =
      Splitter.on(' ')
          .withKeyValueSeparator('=')
          .split(
              "pounds=£ sterling=£ euro=€ euros=€ teur=€ dollars=$ us$=USD a$=AUD au$=AUD nz$=NZD"
                  + " c$=CAD ca$=CAD s$=SGD hk$=HKD r$=BRL yen=JPY yuan=CNY renminbi=CNY rupees=INR"
                  + " naira=NGN reais=BRL franken=CHF francs=CHF руб=RUB грн=UAH");

  /** Those that are known by their country, as the JDK names them: "Canadian Dollar". */
  private static final Map<String, String> CURRENCY_NAMES =
      Stream.of("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "SEK", "NOK", "DKK", "MXN", "ZAR", "PLN")
          .collect(
              Collectors.toMap(
                  code ->
                      Currency.getInstance(code)
                          .getDisplayName(Locale.ENGLISH)
                          .toLowerCase(Locale.ROOT),
                  code -> code));

  private static final Pattern CURRENCY_NAME =
      Pattern.compile("(?i)\\b(" + String.join("|", CURRENCY_NAMES.keySet()) + ")s?\\b");
  private static final Pattern SCALE_LETTERS =
      Pattern.compile("^[km](?=[A-Z]{3}$)|(?<=^[A-Z]{3})(?:k|m|mn|bn)$");
  private static final Pattern PERCENT = Pattern.compile("(?i)%|\\b(?:per ?cent(?:age)?|pct)\\b");
  private static final Set<String> UNIT_WORDS =
      Set.of("in", "k", "m", "s", "000", "000s", "pct", "percent", "yen");

  public static UnitText of(String text) {
    String words = text.replace('_', ' ');
    List<Integer> scales =
        SCALES.entrySet().stream()
            .filter(scale -> scale.getValue().matcher(words).find())
            .map(Map.Entry::getKey)
            .toList();
    return new UnitText(
        currency(words), scales.size() == 1 ? scales.get(0) : 0, PERCENT.matcher(words).find());
  }

  /**
   * A column's name without the words that state its unit. One that is named only for a currency,
   * as under the header {@code £}, measures an {@code amount}. Any other such name stays whole.
   */
  public static String measure(String column) {
    String rest =
        Splitter.on('_')
            .splitToStream(column)
            .filter(word -> !UNIT_WORDS.contains(word))
            .filter(word -> of(word.toUpperCase(Locale.ROOT)).equals(NONE))
            .collect(Collectors.joining("_"));
    if (!rest.isEmpty()) {
      return rest;
    }
    return of(column.toUpperCase(Locale.ROOT)).currency() == null ? column : "amount";
  }

  /** This unit, with what it leaves unsaid taken from another. */
  public UnitText or(UnitText other) {
    return new UnitText(
        currency != null ? currency : other.currency,
        scale != 0 ? scale : other.scale,
        isPercent || other.isPercent);
  }

  /**
   * @param letters state the scale only beside a currency
   * @param words state it anywhere
   */
  private static Pattern scale(String letters, String words, String further) {
    return Pattern.compile(
        "(?iu)%s\\b(?:%s)\\b|%s ?(?:%s)\\b|\\b(?:%4$s)(?:usd|eur|gbp|chf|\\p{Sc})(?!\\p{L})%s"
            .formatted(NO_FIGURE, words, SIGN, letters, further));
  }

  private static @Nullable String currency(String text) {
    Set<String> found = new HashSet<>();
    NumberText number = new NumberText();
    String coded =
        CURRENCY_NAME
            .matcher(text)
            .replaceAll(name -> CURRENCY_NAMES.get(name.group(1).toLowerCase(Locale.ROOT)));
    for (Matcher word = CURRENCY.matcher(coded); word.find(); ) {
      String token = SCALE_LETTERS.matcher(word.group()).replaceAll("");
      String sign = CURRENCY_WORDS.get(token.toLowerCase(Locale.ROOT));
      // In lower case, only the commonest codes are no words.
      boolean mayBeCode =
          token.equals(token.toUpperCase(Locale.ROOT)) || token.matches("(?i)usd|eur|gbp|chf");
      String amount = (sign != null ? sign : token.toUpperCase(Locale.ROOT)) + "1";
      if ((sign != null || mayBeCode) && number.read(amount) && !number.currency().isEmpty()) {
        found.add(number.currency());
      }
    }
    return found.size() == 1 ? found.iterator().next() : null;
  }
}
