package io.sheetberg.workbook;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A workbook's table of texts. One thread fills it; after that, any number may read it. The first
 * texts, which are the ones that repeat most, stay in memory, and the rest go to a temporary file.
 */
public final class SharedStrings implements AutoCloseable {
  private static final long MEMORY_BYTES = 24 << 20;
  private static final int STRING_OVERHEAD_BYTES = 48;

  /** Past this, runs that strike nothing are forgotten: they matter only in a struck cell. */
  private static final int MOST_UNSTRUCK_RUNS = 100_000;

  private String[] held = new String[64];
  private int[] heldLengths = new int[64];
  private final BitSet heldBlanks = new BitSet();
  private final Map<Integer, TextRuns> runs = new HashMap<>();
  private int heldCount;
  private long freeBytes;
  private int size;
  private @Nullable SpilledStrings spilled;

  public SharedStrings() {
    this(MEMORY_BYTES);
  }

  SharedStrings(long memoryBytes) {
    freeBytes = memoryBytes;
  }

  public void add(String text) {
    Limits.CELL_LENGTH.check(text.length());
    freeBytes -= STRING_OVERHEAD_BYTES + 2L * text.length();
    if (freeBytes >= 0) {
      if (heldCount == held.length) {
        held = Arrays.copyOf(held, heldCount * 2);
        heldLengths = Arrays.copyOf(heldLengths, heldCount * 2);
      }
      heldLengths[heldCount] = text.length();
      heldBlanks.set(heldCount, CellText.isBlank(text));
      held[heldCount++] = text;
    } else {
      if (spilled == null) {
        spilled = new SpilledStrings();
      }
      spilled.add(text);
    }
    size++;
  }

  /** Adds a text whose font may change within it. */
  public void add(String text, @Nullable TextRuns fonts) {
    if (fonts != null
        && !fonts.isEmpty()
        && (fonts.hasStruck() || runs.size() < MOST_UNSTRUCK_RUNS)) {
      runs.put(size, fonts);
      Limits.STYLES.check(runs.size());
    }
    add(text);
  }

  /** Adds the text at an index to a row, unless it is empty. False if there is no such entry. */
  public boolean addTo(RowBuilder row, int column, int index, CellStyle style, Formula formula) {
    TextRuns fonts = runs.isEmpty() ? null : runs.get(index);
    String text = find(index);
    if (text != null && fonts == null && index < heldCount && !heldBlanks.get(index)) {
      row.numberedText(column, text, index + 1, heldLengths[index], style, formula);
    } else if (text != null && !text.isEmpty()) {
      row.richText(column, text, fonts, style, formula);
    }
    return text != null;
  }

  /** The text at an index, or null if the table has no such entry. */
  public @Nullable String find(int index) {
    if (index >= 0 && index < heldCount) {
      return held[index];
    }
    return spilled == null || index < 0 || index >= size ? null : spilled.read(index - heldCount);
  }

  @Override
  public void close() {
    if (spilled != null) {
      spilled.close();
    }
  }
}
