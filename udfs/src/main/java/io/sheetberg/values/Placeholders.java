package io.sheetberg.values;

import java.util.Locale;
import java.util.Set;

/** What people type where there is no value. Neither kind has a vote on a column's type. */
public final class Placeholders {
  private static final int MAX_LENGTH = 20;
  private static final Set<String> MISSING =
      Set.of(
          "na",
          "n/a",
          "n.a",
          "n.a.",
          "n/a.",
          "n\\a",
          "(na)",
          "(n/a)",
          "#n/a",
          "n/d",
          "n.d.",
          "np",
          "n.p.",
          "nan",
          "nil",
          "none",
          "null",
          "(null)",
          "\\n",
          "(blank)",
          "notavailable",
          "notapplicable",
          "nodata",
          "(x)",
          "(d)",
          "(s)",
          "(z)",
          "[x]",
          "[c]",
          "[z]",
          "(-)");
  private static final Set<String> UNDECIDED =
      Set.of(
          "tbc", "tbd", "tba", "t.b.c.", "t.b.d.", "t.b.a.", "unknown", "pending", "?", "??",
          "???");

  private Placeholders() {}

  /** Blank, {@code -}, {@code ..}, {@code n/a} and the like: null in a column that is not text. */
  public static boolean isMissing(String text) {
    return isOnlyMarks(text) || (startsWithAny(text, "nN([#\\") && MISSING.contains(key(text)));
  }

  /** {@code TBC}, {@code ?} and the like: a value is still to come, so the record is invalid. */
  public static boolean isUndecided(String text) {
    return startsWithAny(text, "tTuUpP?") && UNDECIDED.contains(key(text));
  }

  /** A currency sign counts, because accounting formats show {@code $ -}. */
  private static boolean isOnlyMarks(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (Cursor.isDigit(c) || Cursor.isLetter(c)) {
        return false;
      }
      if (!Cursor.isSpace(c) && !Cursor.isMinus(c) && ".…:*_$€£".indexOf(c) < 0) {
        return false;
      }
    }
    return true;
  }

  private static boolean startsWithAny(String text, String firsts) {
    if (text.length() > MAX_LENGTH) {
      return false;
    }
    int at = 0;
    while (at < text.length() && Cursor.isSpace(text.charAt(at))) {
      at++;
    }
    return at < text.length() && firsts.indexOf(text.charAt(at)) >= 0;
  }

  private static String key(String text) {
    StringBuilder key = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      if (!Cursor.isSpace(text.charAt(at))) {
        key.append(text.charAt(at));
      }
    }
    return key.toString().toLowerCase(Locale.ROOT);
  }
}
