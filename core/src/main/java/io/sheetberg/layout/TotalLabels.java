package io.sheetberg.layout;

import io.sheetberg.layout.words.Wording;

/** Whether a row's label, a column's header or a sheet's name says that it adds up others. */
public final class TotalLabels {
  private TotalLabels() {}

  /** Whether a text says total, in any of the known languages: "Gesamt", "Q1 total". */
  public static boolean saysTotal(String text) {
    return Wording.saysTotal(text);
  }

  /** Whether a name says total, or suggests the whole of several parts: "Summary", "All shops". */
  public static boolean suggestsWhole(String name) {
    return Wording.suggestsWhole(name);
  }
}
