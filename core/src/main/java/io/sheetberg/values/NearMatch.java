package io.sheetberg.values;

import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Finds what someone probably meant to type. */
public final class NearMatch {
  private static final int MAX_LENGTH = 100;

  private NearMatch() {}

  /** The candidate that is a few slips away from the word, or null. */
  public static @Nullable String of(String word, Collection<String> candidates) {
    String typed = Names.key(word);
    if (typed.length() > MAX_LENGTH) {
      return null;
    }
    String best = null;
    int fewest = (typed.length() + 1) / 3 + 1;
    for (String candidate : candidates) {
      String meant = Names.key(candidate);
      boolean shortened = typed.length() >= 3 && meant.startsWith(typed);
      int slips = shortened ? Math.min(1, meant.length() - typed.length()) : slips(typed, meant);
      if (slips < fewest) {
        best = candidate;
        fewest = slips;
      }
    }
    return best;
  }

  /** The edit distance, with two neighbours swapped as one edit. */
  private static int slips(String typed, String meant) {
    int[][] table = new int[typed.length() + 1][meant.length() + 1];
    for (int i = 0; i <= typed.length(); i++) {
      for (int j = 0; j <= meant.length(); j++) {
        table[i][j] = i == 0 || j == 0 ? i + j : cheapest(table, typed, meant, i, j);
      }
    }
    return table[typed.length()][meant.length()];
  }

  private static int cheapest(int[][] table, String typed, String meant, int i, int j) {
    int change = table[i - 1][j - 1] + (typed.charAt(i - 1) == meant.charAt(j - 1) ? 0 : 1);
    int cost = Math.min(change, Math.min(table[i - 1][j], table[i][j - 1]) + 1);
    boolean swapped =
        i > 1
            && j > 1
            && typed.charAt(i - 1) == meant.charAt(j - 2)
            && typed.charAt(i - 2) == meant.charAt(j - 1);
    return swapped ? Math.min(cost, table[i - 2][j - 2] + 1) : cost;
  }
}
