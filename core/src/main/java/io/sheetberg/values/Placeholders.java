package io.sheetberg.values;

import com.google.common.collect.ObjectArrays;
import io.sheetberg.workbook.CellText;
import java.util.regex.Pattern;

/**
 * What people type where there is no value. None of them counts when a column's type is inferred.
 */
public final class Placeholders {
  private static final String[][] MISSING =
      byStart(
          "na",
          "n/a",
          "n / a",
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
          "not available",
          "not applicable",
          "no data",
          "(x)",
          "(d)",
          "(s)",
          "(z)",
          "[x]",
          "[c]",
          "[z]",
          "(-)",
          "#");
  private static final String[][] UNDECIDED =
      byStart(
          "tbc",
          "tbd",
          "tba",
          "t.b.c.",
          "t.b.d.",
          "t.b.a.",
          "unknown",
          "pending",
          "inf",
          "-inf",
          "infinity",
          "-infinity",
          "∞",
          "?",
          "??",
          "???");
  private static final String[][] WITHHELD =
      byStart(
          ("x,xx,xxx,c,s,w,z,u,nr,n/r,n.r.,ns,n.s.,nd,nc,n.c.,ds,supp,suppr.,suppressed,withheld,"
                  + "redacted,masked,confidential,conf.,not reported,not disclosed,undisclosed,low,"
                  + "[low],[u],[w],[s],(c),(w),k.a.,k. a.,geheim,secret,s/d,s.d.,†,‡,~,^")
              .split(",", -1));
  private static final Pattern BOUND =
      Pattern.compile(
          "(?i)(?:n ?)?(?:[<>]=?|[≤≥]|(?:less|fewer) than) ?\\p{Sc}?\\d[\\d.,]{0,12} ?%?");
  private static final Pattern ZERO_DATE =
      Pattern.compile(
          "(?:0000([-/.])00\\1(?:00)|00([-/.])00\\2(?:00){1,2}|0?0[/.-]0?1[/.-]1900|0?1/0?0/1900|1900-01-00|0001-01-01|0?1[/.]0?1[/.]0001)(?:[ T]0?0:00(?::00(?:\\.0+)?)?Z?| 12:00:00 AM)?");
  private static final int SLOTS = 512;

  private Placeholders() {}

  /** Blank, {@code -}, {@code ..}, {@code n/a} and the like: null in a column that is not text. */
  public static boolean isMissing(String text) {
    return isOnlyMarks(text) || isAmong(MISSING, text) || isZeroDate(text);
  }

  /**
   * {@code TBC}, {@code ?} and the like: a value is still to come or cannot be stored, so the cell
   * is unread.
   */
  public static boolean isUndecided(String text) {
    return isAmong(UNDECIDED, text);
  }

  /**
   * {@code <5}, {@code suppressed} and the like. Among figures, it stands for one that is not
   * given. Anywhere else it is ordinary text, as a tick or an age band is.
   */
  public static boolean isWithheld(String text) {
    return isAmong(WITHHELD, text)
        || (!text.isEmpty()
            && "<>≤≥nNlLfF".indexOf(text.charAt(0)) >= 0
            && BOUND.matcher(text).matches());
  }

  /** What MySQL, SAP, .NET and Excel write for no date. */
  private static boolean isZeroDate(String text) {
    return text.length() >= "00/00/00".length()
        && (text.charAt(0) | 1) == '1'
        && text.contains("00")
        && ZERO_DATE.matcher(text).matches();
  }

  /** A currency sign counts, because accounting formats show {@code $ -}. */
  private static boolean isOnlyMarks(String text) {
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if (TextCursor.isDigit(c) || TextCursor.isLetter(c)) {
        return false;
      }
      if (!CellText.isSpace(c) && !TextCursor.isMinus(c) && ".…:*_/$€£".indexOf(c) < 0) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAmong(String[][] words, String text) {
    int start = CellText.trimmedStart(text);
    int length = CellText.trimmedEnd(text) - start;
    if (length > 0) {
      for (String word : words[slot(text.charAt(start), length)]) {
        if (word.length() == length && text.regionMatches(true, start, word, 0, length)) {
          return true;
        }
      }
    }
    return false;
  }

  /** A hash table by first character and length, so that most texts are compared with nothing. */
  private static String[][] byStart(String... words) {
    String[][] slots = new String[SLOTS][0];
    for (String word : words) {
      int slot = slot(word.charAt(0), word.length());
      slots[slot] = ObjectArrays.concat(slots[slot], word);
    }
    return slots;
  }

  private static int slot(char first, int length) {
    return (length << 5 | (first & 0x1F)) & (SLOTS - 1);
  }
}
