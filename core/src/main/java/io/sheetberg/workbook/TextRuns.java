package io.sheetberg.workbook;

import java.util.Arrays;

/**
 * Where the font changes within a cell's text, as far as that strikes characters out. Text before
 * the first run has the cell's own font.
 */
public final class TextRuns {
  /** A cell's text and style once its struck characters are dealt with. */
  public record VisibleText(String text, CellStyle style) {}

  // Each run's first character, doubled, plus one if it is struck.
  private int[] runs = {};
  private int size;
  private boolean hasStruck;

  /** Starts a run. Runs come in the order of the text. */
  public void add(int start, boolean isStruck) {
    if (size > 0 && (runs[size - 1] % 2 == 1) == isStruck) {
      return;
    }
    if (size == runs.length) {
      runs = Arrays.copyOf(runs, size * 2 + 1);
    }
    runs[size++] = Math.max(0, Math.min(start, Integer.MAX_VALUE / 2)) * 2 + (isStruck ? 1 : 0);
    hasStruck |= isStruck;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  public boolean hasStruck() {
    return hasStruck;
  }

  /** Drops the struck characters. If no others are left, the text stays and the cell is struck. */
  public VisibleText apply(String text, CellStyle style) {
    if (size == 0 || (!hasStruck && !style.struck())) {
      return new VisibleText(text, style);
    }
    StringBuilder kept = new StringBuilder();
    boolean isStruck = style.struck();
    int start = 0;
    for (int run = 0; run <= size; run++) {
      int end =
          run == size ? text.length() : Math.max(start, Math.min(runs[run] / 2, text.length()));
      kept.append(text, start, isStruck ? start : end);
      isStruck = run < size && runs[run] % 2 == 1;
      start = end;
    }
    String visible = CellText.trim(kept.toString());
    return new VisibleText(visible.isEmpty() ? text : visible, style.withStruck(visible.isEmpty()));
  }
}
