package io.sheetberg.workbook;

/** The file is sound, but can be read in several ways. It is held until a setting says which. */
public final class AmbiguousFileException extends UnreadableFileException {
  private static final long serialVersionUID = 1L;

  public AmbiguousFileException(String message) {
    super(message);
  }
}
