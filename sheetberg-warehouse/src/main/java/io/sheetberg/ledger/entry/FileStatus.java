package io.sheetberg.ledger.entry;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** What became of a path's latest version. */
public enum FileStatus {
  LOADED,
  DUPLICATE,
  HELD,
  FAILED,
  SUPERSEDED,
  RETRACTED,
  /** The file, with its rows, is now at another path. */
  MOVED;

  /** Whether the file waits for a person, and is tried again when the configuration changes. */
  public boolean needsAttention() {
    return this == HELD || this == FAILED;
  }

  /** Whether the path has given up its file, so that it is not decided again. */
  public boolean hasLeft() {
    return this == RETRACTED || this == MOVED;
  }

  @JsonValue
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
