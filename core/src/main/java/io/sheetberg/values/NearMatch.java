package io.sheetberg.values;

import java.util.Collection;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds what someone probably meant to type. */
public final class NearMatch {
  private static final int MAX_LENGTH = 100;

  /** The edit distance, with two neighbours swapped as one edit. */
  private static final DamerauLevenshteinDistance SLIPS = new DamerauLevenshteinDistance();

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
      int slips =
          shortened ? Math.min(1, meant.length() - typed.length()) : SLIPS.apply(typed, meant);
      if (slips < fewest) {
        best = candidate;
        fewest = slips;
      }
    }
    return best;
  }
}
