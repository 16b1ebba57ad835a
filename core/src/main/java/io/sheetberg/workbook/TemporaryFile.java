package io.sheetberg.workbook;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that only this user can read, deleted when closed. */
public record TemporaryFile(Path path) implements AutoCloseable {
  public static TemporaryFile create() {
    try {
      return new TemporaryFile(Files.createTempFile("sheetberg-", ".tmp"));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to the temporary directory: " + e, e);
    }
  }

  @Override
  public void close() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
