package io.sheetberg.workbook;

/** Cell addresses as Excel shows them. */
public final class Addresses {
  private Addresses() {}

  /** Column 28 is {@code AB}. */
  public static String letters(int column) {
    StringBuilder letters = new StringBuilder(3);
    for (int rest = column; rest > 0; rest = (rest - 1) / 26) {
      letters.append((char) ('A' + (rest - 1) % 26));
    }
    return letters.reverse().toString();
  }

  /** Row 12, column 4 is {@code D12}. */
  public static String cell(int row, int column) {
    return letters(column) + row;
  }
}
