package io.sheetberg.layout.features;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/**
 * The clues for and against one role of one row. Every choice of a role is made this way, so a new
 * kind of evidence is one call of {@link #add}, with its weight, its reason and its test.
 */
public final class Evidence {
  /** The weight of a clue that no others outweigh. */
  public static final int NEVER = -1000;

  private static final int HOPELESS = -6;

  private final List<Clue> clues = new ArrayList<>();
  private int score;
  private int inFavour;

  /** A finding. One that other rules ask about has a name, as a constant. */
  public record Clue(int weight, String reason) {}

  public Evidence add(int weight, String reason, boolean found) {
    return found ? add(new Clue(weight, reason), true) : this;
  }

  public Evidence add(Clue clue, boolean found) {
    if (found && !has(clue)) {
      clues.add(clue);
      score += clue.weight();
      inFavour += clue.weight() > 0 ? 1 : 0;
    }
    return this;
  }

  public Evidence copy() {
    Evidence copy = new Evidence();
    clues.forEach(clue -> copy.add(clue, true));
    return copy;
  }

  public boolean has(Clue clue) {
    return clues.contains(clue);
  }

  /** Whether there is no clue but these. */
  public boolean hasOnly(Clue... allowed) {
    return clues.isEmpty() || List.of(allowed).containsAll(clues);
  }

  /** How many clues speak for the role. */
  public int inFavour() {
    return inFavour;
  }

  public int score() {
    return score;
  }

  /** The clues in favour, in words. */
  public String reason() {
    List<Clue> positive = Items.filter(clues, clue -> clue.weight() > 0);
    return String.join("; ", Lists.transform(positive, Clue::reason));
  }

  /**
   * How many of the next {@code rows} take a role: as many as give the greatest score together. So
   * a weak row joins if a strong one lies beyond it.
   */
  public static int reach(int rows, IntFunction<Evidence> ofRow) {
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
