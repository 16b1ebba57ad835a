package io.sheetberg.values;

import org.jspecify.annotations.Nullable;

/**
 * Counts a column's texts by which of two conventions can read them: day or month first, or a
 * decimal point or comma.
 */
public final class ConventionVote<C extends Enum<C>> {
  /**
   * How a column's texts are read.
   *
   * @param choice the convention for a text that both can read; null if such a text is invalid
   * @param isExclusive whether a text that only the other can read is invalid
   */
  public record Convention<C>(@Nullable C choice, boolean isExclusive) {
    public boolean admits(C convention) {
      return !isExclusive || convention.equals(choice);
    }
  }

  private final C first;
  private final C second;
  private long onlyFirst;
  private long onlySecond;
  private long ambiguous;

  public ConventionVote(C first, C second) {
    this.first = first;
    this.second = second;
  }

  public static boolean isNineInTen(long part, long whole) {
    return part > 0 && part * 10 >= whole * 9;
  }

  public void countOnly(C convention) {
    if (convention == first) {
      onlyFirst++;
    } else {
      onlySecond++;
    }
  }

  public void countAmbiguous() {
    ambiguous++;
  }

  public void add(ConventionVote<C> other) {
    onlyFirst += other.onlyFirst;
    onlySecond += other.onlySecond;
  }

  public boolean hasAmbiguous() {
    return ambiguous > 0;
  }

  public boolean hasEvidence() {
    return onlyFirst + onlySecond > 0;
  }

  /** The convention of nine in ten of the texts that show one, or null. */
  public @Nullable C winner() {
    if (isNineInTen(onlyFirst, onlyFirst + onlySecond)) {
      return first;
    }
    return isNineInTen(onlySecond, onlyFirst + onlySecond) ? second : null;
  }

  /**
   * The winner, for every text. Without one, a text that fits only one convention is read by that,
   * and an ambiguous text by {@code otherwise}.
   */
  public Convention<C> result(@Nullable C otherwise) {
    C winner = winner();
    return winner != null ? new Convention<>(winner, true) : new Convention<>(otherwise, false);
  }

  /** Whether the two read every text counted so far in the same way. */
  public boolean readsAlike(Convention<C> one, Convention<C> other) {
    return (ambiguous == 0 || one.choice() == other.choice())
        && (onlyFirst == 0 || one.admits(first) == other.admits(first))
        && (onlySecond == 0 || one.admits(second) == other.admits(second));
  }
}
