package io.sheetberg.keyed;

import io.sheetberg.contract.Contract;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a table is worked out from all the records of its feed.
 *
 * @param key empty if it is not: the table then has every record
 * @param isOverwrite whether a key ends with the first file that lacks it
 */
record KeyDefinition(List<String> key, boolean isOverwrite, boolean hasHistory) {
  /** The table property that says under which definition the table's rows were worked out. */
  static final String PROPERTY = "sheetberg.keyed";

  static KeyDefinition of(@Nullable Contract contract) {
    return contract != null && contract.isKeyedAcrossFiles()
        ? new KeyDefinition(
            contract.key(), contract.mode() == Contract.Mode.OVERWRITE, contract.feed().history())
        : new KeyDefinition(List.of(), false, false);
  }

  boolean isKeyed() {
    return !key.isEmpty();
  }

  /** The value of {@link #PROPERTY}, which is stored. */
  String spelling() {
    return isKeyed()
        ? (isOverwrite ? "overwrite " : "upsert ")
            + String.join(",", key)
            + (hasHistory ? " history" : "")
        : "";
  }
}
