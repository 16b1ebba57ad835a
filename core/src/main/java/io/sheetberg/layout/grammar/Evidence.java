package io.sheetberg.layout.grammar;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** The clues for and against one role of one row, each with its weight and its reason. */
final class Evidence {
  /** The weight of a clue that no others outweigh. */
  static final int NEVER = -100;

  private static final int HOPELESS = -6;

  private final List<String> reasons = new ArrayList<>();
  private int score;

  void add(int weight, String reason, boolean found) {
    score += found ? weight : 0;
    if (found && weight > 0) {
      reasons.add(reason);
    }
  }

  int score() {
    return score;
  }

  /** The clues in favour, in words. */
  String reason() {
    return String.join("; ", reasons);
  }

  /**
   * How many of the next {@code rows} take a role: as many as give the greatest score together. So
   * a weak row joins if a strong one lies beyond it.
   */
  static int reach(int rows, IntFunction<Evidence> ofRow) {
    int reach = 0;
    int sinceBest = 0;
    for (int row = 0; row < rows && sinceBest > HOPELESS; row++) {
      sinceBest += ofRow.apply(row).score;
      if (sinceBest > 0) {
        reach = row + 1;
        sinceBest = 0;
      }
    }
    return reach;
  }
}
