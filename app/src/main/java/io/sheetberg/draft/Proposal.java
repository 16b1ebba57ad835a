package io.sheetberg.draft;

import java.util.ArrayList;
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
  static final String CAPTIONS = "captions";

  /** Its values are the columns to keep. The others become a period and an amount. */
  static final String UNPIVOT = "unpivot";

  /** Its values are written {@code every: month}. */
  static final String EXPECT = "expect";

  /** One of its columns. Its {@code settings} are further keys, such as {@code label}. */
  record Field(
      String name,
      @Nullable String type,
      List<String> aliases,
      boolean required,
      Map<String, String> settings,
      List<String> notes) {

    Field(
        String name,
        @Nullable String type,
        List<String> aliases,
        boolean required,
        List<String> notes) {
      this(name, type, aliases, required, Map.of(), notes);
    }

    Field asRequired() {
      return new Field(name, type, aliases, true, settings, notes);
    }

    Field untyped() {
      if (type == null || !settings.isEmpty()) {
        return this;
      }
      List<String> changed = new ArrayList<>(notes);
      changed.add(
          0,
          CHECK
              + "the type is left open, since "
              + type
              + " would make records invalid that load without it.");
      return new Field(name, null, aliases, required, changed);
    }
  }

  Proposal withNotes(List<String> changed) {
    return new Proposal(table, changed, settings, fields);
  }
}
