package io.sheetberg.draft;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A contract to print, with its comments.
 *
 * @param settings {@code files}, {@code sheets} and other keys, each with its values
 */
record Proposal(
    String table, List<String> notes, Map<String, List<String>> settings, List<Field> fields) {
  /** Leads each comment that asks a person to decide. */
  static final String CHECK = "CHECK: ";

  static final String FILES = "files";
  static final String SHEETS = "sheets";

  /** One of its columns. */
  record Field(
      String name,
      @Nullable String type,
      List<String> aliases,
      boolean required,
      List<String> notes) {

    Field asRequired() {
      return new Field(name, type, aliases, true, notes);
    }
  }

  Proposal withNotes(List<String> changed) {
    return new Proposal(table, changed, settings, fields);
  }
}
