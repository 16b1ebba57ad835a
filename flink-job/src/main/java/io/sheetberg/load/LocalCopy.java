package io.sheetberg.load;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A private copy of a file in the temporary directory, which cannot change while it is read. */
public record LocalCopy(Path path) implements AutoCloseable {
  public static LocalCopy empty() {
    try {
      return new LocalCopy(Files.createTempFile("sheetberg-", null));
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot write to the temporary directory: " + e, e);
    }
  }

  String sha256() {
    try {
      return MoreFiles.asByteSource(path).hash(Hashing.sha256()).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
