package io.sheetberg.conform.cells;

import org.jspecify.annotations.Nullable;

/** Remembers some of the texts that passed a costly test, since a column's texts mostly repeat. */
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
