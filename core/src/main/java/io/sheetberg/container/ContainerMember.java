package io.sheetberg.container;

import io.sheetberg.workbook.TemporaryFile;
import io.sheetberg.workbook.UnreadableFileException;
import org.jspecify.annotations.Nullable;

/** A file of a container that may hold tables. */
public final class ContainerMember {
  private final String path;
  private final @Nullable TemporaryFile copy;
  private final String fault;

  /** {@code fault} says why there is no copy. */
  ContainerMember(String path, @Nullable TemporaryFile copy, String fault) {
    this.path = path;
    this.copy = copy;
    this.fault = fault;
  }

  /** Its {@code source_file}. */
  public String path() {
    return path;
  }

  /**
   * Its bytes, which last until the container is closed.
   *
   * @throws UnreadableFileException if it could not be unpacked
   */
  public TemporaryFile copy() {
    if (copy == null) {
      throw new UnreadableFileException(fault);
    }
    return copy;
  }
}
