package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Evidence;

/**
 * The clues to a total that other rules ask about. The rest need no name, and stand with their
 * tests. A row is a total if the weights of all its clues reach {@link #ENOUGH}.
 */
enum Signal implements Evidence.Clue {
  LISTED(100, "the contract lists it under totals"),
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
  STYLED(2, "it is styled apart"),
  STYLED_LIKE_OTHERS(3, "most rows in that style add up"),
  OUTDENTED(2, "the rows that it covers are indented"),
  AT_EDGE(2, "it opens or closes the table"),
  AT_BREAK(1, "it stands at a break"),
  BY_GRAND_TOTAL(4, "it follows the table's total"),
  ADDS_UP_BEYOND_CHANCE(8, "its figures add up in several columns"),
  DIFFERENCE(1, "some are subtracted"),
  COVERS_ALL(2, "it covers the whole table"),
  HABIT(5, "such rows divide the whole table"),
  LARGE(2, "it is about as large as a sum");

  static final int ENOUGH = 8;

  private final int weight;
  private final String reason;

  Signal(int weight, String reason) {
    this.weight = weight;
    this.reason = reason;
  }

  @Override
  public int weight() {
    return weight;
  }

  @Override
  public String reason() {
    return reason;
  }
}
