package io.sheetberg.coordinator.rules;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;

/**
 * What a table's {@code mode} and {@code revisions} together say about a file that repeats another.
 */
public enum RepeatPolicy {
  HOLD,
  REPLACE,
  APPEND,
  /** The table has only the newest file; see {@code OverwriteResolver}. */
  NEWEST_FILE,
  /** Each partition has only its newest file. */
  NEWEST_IN_PARTITION;

  public static RepeatPolicy of(String table, Config config) {
    Contract contract = config.contracts().get(table);
    if (contract == null) {
      return HOLD;
    }
    return switch (contract.mode()) {
      case UPSERT -> APPEND;
      case OVERWRITE -> contract.isKeyedAcrossFiles() ? APPEND : NEWEST_FILE;
      case OVERWRITE_PARTITIONS -> NEWEST_IN_PARTITION;
      case APPEND ->
          switch (contract.revisions()) {
            case HOLD -> HOLD;
            case REPLACE -> REPLACE;
            case APPEND -> APPEND;
          };
    };
  }

  public boolean overwrites() {
    return this == NEWEST_FILE || this == NEWEST_IN_PARTITION;
  }

  /** Whether a repeat has to be found, as nothing else would keep it from counting twice. */
  public boolean looksForRepeats() {
    return this == HOLD || this == REPLACE;
  }
}
