package io.sheetberg.workbook;

/** The file is at fault. The message tells its sender what is wrong, where, and what to do. */
public sealed class UnreadableFileException extends RuntimeException
    permits AmbiguousFileException {
  private static final long serialVersionUID = 1L;

  public UnreadableFileException(String message) {
    super(message);
  }

  public UnreadableFileException(String message, Throwable cause) {
    super(message, cause);
  }
}
