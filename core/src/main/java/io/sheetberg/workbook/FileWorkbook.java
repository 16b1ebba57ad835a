package io.sheetberg.workbook;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/**
 * A workbook put together from its parts.
 *
 * @param resources what the sheets read from, released with the workbook
 */
public record FileWorkbook(
    List<Sheet> sheets, boolean uses1904, Supplier<List<String>> repaired, Closeable resources)
    implements Workbook {
  public FileWorkbook {
    sheets = List.copyOf(sheets);
  }

  /** A workbook whose sheets open the file anew for each reading. */
  public static Workbook of(List<Sheet> sheets) {
    return new FileWorkbook(sheets, false, List::of, () -> {});
  }

  @Override
  public List<String> repairs() {
    return repaired.get();
  }

  @Override
  public void close() {
    try {
      resources.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
