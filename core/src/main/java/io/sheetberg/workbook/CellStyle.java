package io.sheetberg.workbook;

/**
 * The looks of a cell that carry meaning. A workbook's cells share a few instances.
 *
 * @param indent the alignment's indent level
 * @param centredAcross whether the text is centred across the empty cells to its right
 * @param decimals the decimal places shown of the stored number (3 for {@code 0.0%}), or -1
 * @param percent whether the number is shown as a percentage
 * @param zeroPadding the width that a format such as {@code 000000} pads to, or 0
 * @param struck whether the whole cell is struck through
 */
public record CellStyle(
    boolean bold,
    boolean filled,
    boolean topBorder,
    boolean bottomBorder,
    int indent,
    boolean centredAcross,
    int decimals,
    boolean percent,
    int zeroPadding,
    boolean struck,
    AmountMarks marks) {
  public static final CellStyle PLAIN =
      new CellStyle(false, false, false, false, 0, false, -1, false, 0);

  /** A style that is not struck through and shows only digits. */
  public CellStyle(
      boolean bold,
      boolean filled,
      boolean topBorder,
      boolean bottomBorder,
      int indent,
      boolean centredAcross,
      int decimals,
      boolean percent,
      int zeroPadding) {
    this(
        bold,
        filled,
        topBorder,
        bottomBorder,
        indent,
        centredAcross,
        decimals,
        percent,
        zeroPadding,
        false,
        AmountMarks.NONE);
  }

  public CellStyle withStruck(boolean isStruck) {
    return isStruck == struck
        ? this
        : new CellStyle(
            bold,
            filled,
            topBorder,
            bottomBorder,
            indent,
            centredAcross,
            decimals,
            percent,
            zeroPadding,
            isStruck,
            marks);
  }
}
