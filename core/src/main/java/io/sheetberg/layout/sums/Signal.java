package io.sheetberg.layout.sums;

import com.google.common.collect.Sets;
import java.util.Set;
import java.util.stream.Collectors;

/** The evidence for and against a row being a total. It is one if the weights reach eight. */
enum Signal {
  CONTRACT_TOTAL(100, "the contract lists it under totals"),
  CONTRACT_RECORD(-1000, "the contract lists it under records"),
  SUM_FORMULA(8, "a formula sums the column"),

  SAYS_TOTAL(8, "its label says total"),
  SAYS_TOTAL_OF(6, "its label names a total"),
  SAYS_STATISTIC(5, "its label names a statistic"),
  OPENS_WITH_TOTAL(4, "its label starts with total"),
  SAYS_SUMMARY(3, "its label suggests a summary"),
  NAMES_GROUP(3, "it names its section"),
  NAMES_WHOLE(4, "it names the subject of the title"),
  WORDED_LIKE_OTHERS(3, "most rows with such a label add up"),
  WORDED_AS_RECORD(-5, "most rows with such a label are too small for sums"),

  NAMELESS(4, "it lacks what describes a record"),
  ONLY_FIGURES(0, "it has nothing but figures"),
  PARTLY_NAMELESS(2, "it lacks some of what describes a record"),
  FULLY_DESCRIBED(-6, "it has all the details of a record"),
  NO_FIGURES(-2, "it has no figure"),
  MISPLACED_NUMBER(2, "it has a number in a column of text"),
  MISPLACED_LABEL(3, "it has a label in a column of dates or numbers"),

  STYLED(2, "it is styled apart"),
  STYLED_AS_WORDED(1, "its style bears out its label"),
  STYLED_LIKE_OTHERS(3, "most rows in that style add up"),
  OUTDENTED(2, "the rows that it covers are indented"),
  AT_EDGE(2, "it opens or closes the table"),
  AT_BREAK(1, "it stands at a break"),
  BY_GRAND_TOTAL(4, "it follows the table's total"),
  BY_SUBTOTAL(5, "such rows follow the subtotals"),

  ADDS_UP_BEYOND_CHANCE(8, "its figures add up in several columns"),
  ADDS_UP(5, "its figures add up"),
  ADDS_UP_AS_LABELLED(4, "its figures add up"),
  ADDS_UP_PERHAPS(3, "its figures add up"),
  NEARLY_ADDS_UP(6, "its figures nearly add up"),
  DIFFERENCE(1, "some are subtracted"),
  COVERS_ALL(2, "it covers the whole table"),
  HABIT(5, "such rows divide the whole table"),
  REGROUPS(8, "it and its neighbours add up to the same total as the records"),
  ADDS_UP_BLOCKS(8, "it adds up the rows with its label in the other blocks"),
  ADDS_UP_ELSEWHERE(8, "it adds up a run of other rows in several columns"),
  NAMES_COUNTRY(6, "it names a country, beside a sorted list of other places"),
  AMONG_RATES(2, "the figures are rates, which no total adds up"),
  AVERAGES(3, "it is the mean of the rows above"),
  COUNTS(3, "it counts the rows above"),
  LARGE(2, "it is about as large as a sum"),
  CLOSE(2, "it is within a tenth of the sum"),
  DWARFS(2, "it dwarfs every record"),
  TYPICAL(1, "its figures lie among the records'"),
  SMALL(-2, "it is no greater than a record");

  /** Each of these says by itself that a row is meant as a total. */
  static final Set<Signal> TELLING =
      Sets.immutableEnumSet(CONTRACT_TOTAL, SUM_FORMULA, SAYS_TOTAL, SAYS_TOTAL_OF, SAYS_STATISTIC);

  private static final int ENOUGH = 8;

  private final int weight;
  private final String reason;

  Signal(int weight, String reason) {
    this.weight = weight;
    this.reason = reason;
  }

  boolean isInFavour() {
    return weight > 0;
  }

  /** The verdict, which is the only use of the weights. */
  static boolean suffice(Set<Signal> signals) {
    return signals.stream().mapToInt(signal -> signal.weight).sum() >= ENOUGH;
  }

  /** The evidence in favour, in words. */
  static String explain(Set<Signal> signals) {
    return signals.stream()
        .filter(Signal::isInFavour)
        .map(signal -> signal.reason)
        .collect(Collectors.joining("; "));
  }
}
