package io.sheetberg.values;

import java.util.regex.Pattern;

/** Words that only say which part of a period a report covers, such as "YTD" or "year end". */
final class PeriodQualifiers {

  private static final String GAP = "[-_ .\u200B]{0,3}";
  private static final String UNIT =
      "(?:(?:financial|fiscal|fin|calendar)" + GAP + ")?(?:year|month|quarter|qtr|period|week)";
  private static final Pattern QUALIFIER =
      Pattern.compile(
          "(?<![a-z])(?:"
              + String.join(
                  "|",
                  "cumulative|[fc]?[ymq]td|eo(?:fy|cy|y|m|q)|fye?",
                  UNIT + GAP + "(?:to" + GAP + "date|end(?:ed|ing)?)",
                  "end" + GAP + "of" + GAP + "(?:the" + GAP + ")?" + UNIT,
                  "(?:full|half|mid|part|financial|fiscal|calendar)" + GAP + "year",
                  "(?:jahres|quartals|monats)ende|kumuliert|fin"
                      + GAP
                      + "d(?:e"
                      + GAP
                      + "m(?:oi|e)s|.annee)",
                  "to" + GAP + "date|so" + GAP + "far",
                  // These count only next to a period, which PeriodName has blanked out with bars.
                  "(?:eo|ye|w[-_]?[ec]|week|quarter|(?<!(?:we|ea)st.|(?:nor|sou)th.)end(?:"
                      + GAP
                      + "of)?|thru|through|until|up"
                      + GAP
                      + "to)(?="
                      + GAP
                      + "\\|)",
                  "(?<=\\|[-_ .]{0,3})(?:ye|end)")
              + ")(?![a-z])");

  private PeriodQualifiers() {}

  /** {@code rest} is that of a {@link PeriodName}. */
  static String without(String rest) {
    return QUALIFIER.matcher(rest).replaceAll(" ");
  }
}
