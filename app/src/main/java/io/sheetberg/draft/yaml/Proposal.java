package io.sheetberg.draft.yaml;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A contract to print, with its comments.
 *
 * @param settings {@code files}, {@code sheets} and other keys, each with its values
 */
public record Proposal(
    String table, List<String> notes, Map<String, List<String>> settings, List<Field> fields) {
  /** Leads each comment that asks a person to decide. */
  public static final String CHECK = "CHECK: ";

  public static final String FILES = "files";
  public static final String SHEETS = "sheets";
  public static final String CAPTIONS = "captions";

  /** Its values are the columns to keep. The others become {@link #PERIOD} and {@link #AMOUNT}. */
  public static final String UNPIVOT = "unpivot";

  public static final String PERIOD = "period";
  public static final String AMOUNT = "amount";

  /** Its values are written {@code every: month}. */
  public static final String EXPECT = "expect";

  /** One of its columns. Its {@code settings} are further keys, such as {@code label}. */
  public record Field(
      String name,
      @Nullable String type,
      List<String> aliases,
      boolean required,
      Map<String, String> settings,
      List<String> notes) {

    public Field(
        String name,
        @Nullable String type,
        List<String> aliases,
        boolean required,
        List<String> notes) {
      this(name, type, aliases, required, Map.of(), notes);
    }

    public Field asRequired() {
      return new Field(name, type, aliases, true, settings, notes);
    }

    public Field untyped() {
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

  public Proposal withNotes(List<String> changed) {
    return new Proposal(table, changed, settings, fields);
  }

  public Proposal withFields(List<Field> changed) {
    return new Proposal(table, notes, settings, changed);
  }
}
