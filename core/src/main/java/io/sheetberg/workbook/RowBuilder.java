package io.sheetberg.workbook;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Collects the cells of one row at a time. */
public final class RowBuilder {
  private static final CellStyle[] NO_STYLES = {};

  private int[] tags = new int[32];
  private double[] numbers = new double[32];
  private @Nullable String[] texts = new String[32];
  private CellStyle[] styles = new CellStyle[32];
  private int size;
  private int lastColumn;
  private int characters;
  private boolean hasBlanks;

  /** The styles of the last row, which the next shares if it has the same. */
  private CellStyle[] lastStyles = NO_STYLES;

  /** Adds a cell. Cells may come in any order; a second one for a column replaces the first. */
  public RowBuilder add(
      int column,
      CellType type,
      double number,
      @Nullable String text,
      CellStyle style,
      Formula formula) {
    if (text != null) {
      characters += text.length();
      hasBlanks |= CellText.isBlank(text);
    }
    return put(column, flags(type, formula), number, text, style);
  }

  private static int flags(CellType type, Formula formula) {
    return formula.ordinal() << Row.FORMULA_SHIFT | type.ordinal();
  }

  /** {@code flags} are the bits of the cell's tag below its column. */
  @SuppressWarnings("ReferenceEquality") // A workbook's cells share a few styles.
  private RowBuilder put(
      int column, int flags, double number, @Nullable String text, CellStyle style) {
    if (size == tags.length) {
      grow();
    }
    int cell;
    if (column > lastColumn) {
      lastColumn = column;
      cell = size++;
    } else {
      cell = makeRoom(column);
    }
    tags[cell] = column << Row.COLUMN_SHIFT | flags;
    numbers[cell] = number;
    texts[cell] = text;
    if (styles[cell] != style) {
      styles[cell] = style;
      lastStyles = NO_STYLES;
    }
    return this;
  }

  /** Adds plain text, unless it is empty. */
  public RowBuilder text(int column, String text) {
    return text.isEmpty()
        ? this
        : add(column, CellType.TEXT, 0, text, CellStyle.PLAIN, Formula.NONE);
  }

  /**
   * Adds a text that is not blank, without fetching it.
   *
   * @param number its {@link Row#textNumber}
   */
  public void numberedText(
      int column, String text, int number, int length, CellStyle style, Formula formula) {
    characters += length;
    put(column, flags(CellType.TEXT, formula), number, text, style);
  }

  /** Adds some characters if they are a {@linkplain Row#isPlain plain value}, and says so. */
  public boolean tryPlain(int column, char[] buffer, int offset, int length) {
    return buffer[offset] <= '9' && PlainValues.add(this, column, buffer, offset, offset + length);
  }

  void plain(int column, double value, int decimals, @Nullable String text) {
    int flags = (decimals + 1) << Row.PLAIN_SHIFT | CellType.TEXT.ordinal();
    characters += text == null ? 0 : text.length();
    put(column, flags, value, text, CellStyle.PLAIN);
  }

  /** Adds a text without the characters that are struck out, if its font changes within it. */
  public RowBuilder richText(
      int column, String text, @Nullable TextRuns runs, CellStyle style, Formula formula) {
    if (runs == null) {
      return add(column, CellType.TEXT, 0, text, style, formula);
    }
    TextRuns.VisibleText visible = runs.apply(text, style);
    return add(column, CellType.TEXT, 0, visible.text(), visible.style(), formula);
  }

  /** Adds another row's cell under a column. */
  public RowBuilder copy(int column, Row from, int cell) {
    int flags = from.tag(cell) & ((1 << Row.COLUMN_SHIFT) - 1);
    String text = from.exactNumber(cell);
    characters += text == null ? 0 : text.length();
    hasBlanks |= from.mayHaveBlanks();
    return put(column, flags, from.number(cell), text, from.style(cell));
  }

  /** As {@link #copy}, for a cell that a merged range covers; see {@link Row#isMergeCopy}. */
  public RowBuilder copyMerged(int column, Row from, int cell) {
    return copy(column, from, cell).markMergeCopy(column);
  }

  private RowBuilder markMergeCopy(int column) {
    tags[placeOf(column)] |= Row.MERGE_COPY;
    return this;
  }

  /** Whether the row already has a cell in a column. */
  public boolean has(int column) {
    return column <= lastColumn && tags[placeOf(column)] >>> Row.COLUMN_SHIFT == column;
  }

  /** The length of the row's texts so far. */
  public int characters() {
    return characters;
  }

  public boolean isEmpty() {
    return size == 0;
  }

  /** Ends the row and starts the next. */
  public Row build(int rowNumber) {
    lastStyles = lastStyles.length == size ? lastStyles : Arrays.copyOf(styles, size);
    Row row =
        new Row(
            rowNumber,
            Arrays.copyOf(tags, size),
            Arrays.copyOf(numbers, size),
            Arrays.copyOf(texts, size),
            lastStyles,
            characters,
            hasBlanks,
            null);
    clear();
    return row;
  }

  /** Forgets the cells of the row so far. */
  public void clear() {
    size = 0;
    lastColumn = 0;
    characters = 0;
    hasBlanks = false;
  }

  /** A line that is no record; see {@link Row#fault}. */
  public static Row malformed(int rowNumber, String line, String fault) {
    return new Row(
        rowNumber,
        new int[] {1 << Row.COLUMN_SHIFT | CellType.TEXT.ordinal()},
        new double[1],
        new String[] {line},
        new CellStyle[] {CellStyle.PLAIN},
        line.length(),
        true,
        fault);
  }

  private int placeOf(int column) {
    int found = Arrays.binarySearch(tags, 0, size, column << Row.COLUMN_SHIFT);
    return found >= 0 ? found : -found - 1;
  }

  private int makeRoom(int column) {
    int cell = placeOf(column);
    if (tags[cell] >>> Row.COLUMN_SHIFT != column) {
      int moved = size++ - cell;
      lastStyles = NO_STYLES;
      System.arraycopy(tags, cell, tags, cell + 1, moved);
      System.arraycopy(numbers, cell, numbers, cell + 1, moved);
      System.arraycopy(texts, cell, texts, cell + 1, moved);
      System.arraycopy(styles, cell, styles, cell + 1, moved);
    }
    return cell;
  }

  private void grow() {
    tags = Arrays.copyOf(tags, size * 2);
    numbers = Arrays.copyOf(numbers, size * 2);
    texts = Arrays.copyOf(texts, size * 2);
    styles = Arrays.copyOf(styles, size * 2);
  }
}
