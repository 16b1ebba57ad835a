package io.sheetberg.layout.sums;

import io.sheetberg.layout.features.Evidence.Clue;

/**
 * The clues to a total that other rules ask about. The rest need no name, and stand with their
 * tests. A row is a total if the weights of all its clues reach {@link #ENOUGH}.
 */
final class Signal {
  static final int ENOUGH = 8;

  static final Clue LISTED = new Clue(100, "the contract lists it under totals");
  static final Clue SUM_FORMULA = new Clue(8, "a formula sums the column");
  static final Clue SAYS_TOTAL = new Clue(8, "its label says total");
  static final Clue SAYS_TOTAL_OF = new Clue(6, "its label names a total");
  static final Clue SAYS_STATISTIC = new Clue(5, "its label names a statistic");
  static final Clue STARTS_TOTAL = new Clue(4, "its label starts with total");
  static final Clue SAYS_SUMMARY = new Clue(3, "its label suggests a summary");
  static final Clue NAMES_GROUP = new Clue(3, "it names its section");
  static final Clue NAMES_WHOLE = new Clue(4, "it names the subject of the title");
  static final Clue WORDED_ALIKE = new Clue(3, "most rows with such a label add up");
  static final Clue IDLE_WORDS = new Clue(-5, "most rows with such a label are too small for sums");
  static final Clue NAMELESS = new Clue(4, "it lacks what describes a record");
  static final Clue ONLY_FIGURES = new Clue(0, "it has nothing but figures");
  static final Clue HALF_NAMED = new Clue(2, "it lacks some of what describes a record");
  static final Clue FULLY_DESCRIBED = new Clue(-6, "it has all the details of a record");
  static final Clue NO_FIGURES = new Clue(-2, "it has no figure");
  static final Clue STYLED = new Clue(2, "it is styled apart");
  static final Clue STYLED_ALIKE = new Clue(3, "most rows in that style add up");
  static final Clue OUTDENTED = new Clue(2, "the rows that it covers are indented");
  static final Clue AT_EDGE = new Clue(2, "it opens or closes the table");
  static final Clue AT_BREAK = new Clue(1, "it stands at a break");
  static final Clue BY_GRAND_TOTAL = new Clue(4, "it follows the table's total");
  static final Clue ADDS_UP = new Clue(8, "its figures add up in several columns");
  static final Clue DIFFERENCE = new Clue(1, "some are subtracted");
  static final Clue COVERS_ALL = new Clue(2, "it covers the whole table");
  static final Clue HABIT = new Clue(5, "such rows divide the whole table");
  static final Clue LARGE = new Clue(2, "it is about as large as a sum");

  private Signal() {}
}
