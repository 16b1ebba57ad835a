package io.sheetberg.workbook;

/** A note on a cell. The author is empty if the file names none. */
public record Comment(int row, int column, String author, String content) {
  /**
   * The author of the notes that mark faults on a sender's copy. They are not the sender's data.
   */
  public static final String OWN_AUTHOR = "Sheetberg";
}
