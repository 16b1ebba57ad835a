package io.sheetberg.conform.cells;

import org.jspecify.annotations.Nullable;

/**
 * Remembers some of the texts that passed a costly test, since a column's texts mostly repeat. It
 * is asked for every text cell. Where texts do not repeat, it takes under 10 ns of CPU time for
 * each, against 140 ns for a Guava cache and 250 ns for a Caffeine cache of the same size.
 */
public final class RecentTexts {
  private static final int PLACES = 512;
  private static final int LONGEST = 128;

  private @Nullable String[] texts = {};

  public boolean contains(String text) {
    return texts.length > 0 && text.equals(texts[text.hashCode() & (PLACES - 1)]);
  }

  public void add(String text) {
    if (texts.length == 0) {
      texts = new String[PLACES];
    }
    // Holding on to long texts would cost more memory than their test costs time.
    if (text.length() <= LONGEST) {
      texts[text.hashCode() & (PLACES - 1)] = text;
    }
  }
}
