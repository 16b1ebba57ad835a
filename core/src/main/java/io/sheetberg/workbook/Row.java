package io.sheetberg.workbook;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The non-empty cells of one row, left to right. Immutable. A cell is addressed by its index among
 * them, from 0; rows and columns count from 1, as in Excel.
 */
public final class Row {
  static final int COLUMN_SHIFT = 12;
  static final int PLAIN_SHIFT = 8;
  static final int FORMULA_SHIFT = 4;
  static final int MERGE_COPY = 1 << 7;

  /** The bits that hold a plain value's decimals plus one. */
  static final int PLAIN = 0xF << PLAIN_SHIFT;

  private static final CellType[] TYPES = CellType.values();
  private static final Formula[] FORMULAS = Formula.values();

  private final int number;
  private final int[] tags;
  private final double[] numbers;
  private final @Nullable String[] texts;
  private final CellStyle[] styles;
  private final int characters;
  private final boolean mayHaveBlanks;
  private final @Nullable String fault;

  Row(
      int number,
      int[] tags,
      double[] numbers,
      @Nullable String[] texts,
      CellStyle[] styles,
      int characters,
      boolean mayHaveBlanks,
      @Nullable String fault) {
    this.number = number;
    this.tags = tags;
    this.numbers = numbers;
    this.texts = texts;
    this.styles = styles;
    this.characters = characters;
    this.mayHaveBlanks = mayHaveBlanks;
    this.fault = fault;
  }

  public int rowNumber() {
    return number;
  }

  public int size() {
    return tags.length;
  }

  public int column(int cell) {
    return tags[cell] >>> COLUMN_SHIFT;
  }

  /** The index of the cell in a column, or a negative number if that cell is empty. */
  public int indexOf(int column) {
    // Most rows have no gaps, and need no search.
    int guess = tags.length == 0 ? -1 : column - column(0);
    if (guess >= 0 && guess < tags.length && column(guess) == column) {
      return guess;
    }
    int found = Arrays.binarySearch(tags, column << COLUMN_SHIFT);
    int cell = found >= 0 ? found : -found - 1;
    return cell < tags.length && column(cell) == column ? cell : -1;
  }

  public CellType type(int cell) {
    return TYPES[tags[cell] & 0xF];
  }

  public Formula formula(int cell) {
    return FORMULAS[tags[cell] >>> FORMULA_SHIFT & 0x7];
  }

  /** Whether a cell only repeats the value of the merged range that covers it. */
  public boolean isMergeCopy(int cell) {
    return (tags[cell] & MERGE_COPY) != 0;
  }

  public CellStyle style(int cell) {
    return styles[cell];
  }

  /** The value of a cell that is not kept as text. */
  public double number(int cell) {
    return numbers[cell];
  }

  /** The text of a {@code TEXT}, {@code ERROR} or {@code UNSAVED} cell. */
  public String text(int cell) {
    return texts[cell] == null && isPlain(cell)
        ? PlainValues.spell(numbers[cell], decimals(cell))
        : Objects.requireNonNull(texts[cell]);
  }

  /**
   * The number, from 1, that a {@code TEXT} cell's text has throughout its file; or 0. A workbook
   * keeps its shared texts all over memory, so asking by number is much quicker than by text.
   */
  public int textNumber(int cell) {
    return isPlain(cell) ? 0 : (int) numbers[cell];
  }

  /** The length of the texts that the row holds. */
  public int characters() {
    return characters;
  }

  /**
   * Whether the reader has found a {@code TEXT} cell to spell a value that can be read in only one
   * way: {@code -1234.50} or {@code 2025-03-31}. The {@link #number} is then as for a stored value,
   * and the text is slow to get. A reader need not take this short cut, which changes no result.
   */
  public boolean isPlain(int cell) {
    return (tags[cell] & PLAIN) != 0;
  }

  /**
   * As {@link #type}, but {@code NUMBER} or {@code DATE} for a {@linkplain #isPlain plain} text.
   */
  public CellType valueType(int cell) {
    if (isPlain(cell)) {
      return decimals(cell) == PlainValues.DATE ? CellType.DATE : CellType.NUMBER;
    }
    return type(cell);
  }

  /** How many digits follow the point of a {@linkplain #isPlain plain} number, up to 13. */
  public int decimals(int cell) {
    return ((tags[cell] & PLAIN) >>> PLAIN_SHIFT) - 1;
  }

  int tag(int cell) {
    return tags[cell];
  }

  /** The file's own digits of a number that a double cannot hold exactly; otherwise null. */
  public @Nullable String exactNumber(int cell) {
    return texts[cell];
  }

  /** Any cell's stored value as text: a number in plain digits, a date or time in ISO 8601. */
  public String asText(int cell) {
    return texts[cell] != null || isPlain(cell)
        ? text(cell)
        : CellText.of(type(cell), numbers[cell]);
  }

  /** Whether a cell looks empty: its text is only spaces, or {@code cell} is negative. */
  public boolean isBlank(int cell) {
    return cell < 0 || (valueType(cell) == CellType.TEXT && CellText.isBlank(text(cell)));
  }

  /** False if no text is only spaces, which saves fetching each to see. */
  public boolean mayHaveBlanks() {
    return mayHaveBlanks;
  }

  /**
   * Why this row could not be read as a record (a malformed line of CSV or JSON), or null. Such a
   * row has one text cell, which holds the line as it came.
   */
  public @Nullable String fault() {
    return fault;
  }
}
