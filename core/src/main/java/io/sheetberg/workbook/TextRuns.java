package io.sheetberg.workbook;

import com.google.common.primitives.Ints;
import java.util.Arrays;

/**
 * Where the font changes within a cell's text, as far as that strikes characters out or raises
 * them. Text before the first run has the cell's own font.
 */
public final class TextRuns {
  /** A cell's text and style once its struck characters are dealt with. */
  public record VisibleText(String text, CellStyle style) {}

  private static final int STRUCK = 1;
  private static final int RAISED = 2;
  private static final int FLAG_BITS = 2;

  // Each run's first character, above its flags.
  private int[] runs = {};
  private int size;
  private boolean hasStruck;
  private boolean hasRaised;

  /** Starts a run. Runs come in the order of the text. */
  public void add(int start, boolean isStruck, boolean isRaised) {
    int flags = (isStruck ? STRUCK : 0) | (isRaised ? RAISED : 0);
    if (size > 0 && (runs[size - 1] & (STRUCK | RAISED)) == flags) {
      return;
    }
    if (size == runs.length) {
      runs = Arrays.copyOf(runs, size * 2 + 1);
    }
    runs[size++] =
        Ints.constrainToRange(start, 0, Integer.MAX_VALUE >> FLAG_BITS) << FLAG_BITS | flags;
    hasStruck |= isStruck;
    hasRaised |= isRaised;
  }

  /**
   * Adds raised text. After a digit its digits become superscripts, so that a 12 with the footnote
   * 1 is not 121.
   */
  public static void appendRaised(StringBuilder text, String raised) {
    boolean followsDigit = !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1));
    for (int at = 0; at < raised.length(); at++) {
      char c = raised.charAt(at);
      text.append(followsDigit && c >= '0' && c <= '9' ? "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(c - '0') : c);
    }
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public boolean hasStruck() {
    return hasStruck;
  }

  /** Drops the struck characters. If no others are left, the text stays and the cell is struck. */
  public VisibleText apply(String text, CellStyle style) {
    boolean strikes = hasStruck || style.struck();
    if (size == 0 || (!strikes && !hasRaised)) {
      return new VisibleText(text, style);
    }
    StringBuilder kept = new StringBuilder();
    int flags = style.struck() ? STRUCK : 0;
    int start = 0;
    for (int run = 0; run <= size; run++) {
      int end =
          run == size
              ? text.length()
              : Ints.constrainToRange(runs[run] >> FLAG_BITS, start, text.length());
      if (flags == RAISED) {
        appendRaised(kept, text.substring(start, end));
      } else if (flags == 0) {
        kept.append(text, start, end);
      }
      flags = run < size ? runs[run] & (STRUCK | RAISED) : 0;
      start = end;
    }
    if (!strikes) {
      return new VisibleText(kept.toString(), style);
    }
    String visible = CellText.trim(kept.toString());
    return new VisibleText(visible.isEmpty() ? text : visible, style.withStruck(visible.isEmpty()));
  }
}
