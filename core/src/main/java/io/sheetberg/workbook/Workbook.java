package io.sheetberg.workbook;

import java.util.List;

/**
 * An open file of any format. Its methods and its sheets' throw {@link UnreadableFileException}
 * when the file is at fault and {@link java.io.UncheckedIOException} when the machine is.
 */
public interface Workbook extends AutoCloseable {
  /** Every tab in order, hidden ones too. */
  List<Sheet> sheets();

  /** Whether serial dates count from 1904 instead of 1900. */
  boolean uses1904();

  /** What was wrong with the file and had to be worked around; complete once it has been read. */
  List<String> repairs();

  @Override
  void close();
}
