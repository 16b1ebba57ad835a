package io.sheetberg.conform.result;

import org.jspecify.annotations.Nullable;

/**
 * Something that a person should know about a file.
 *
 * @param kind as in {@code ingest_events}
 * @param sheet set where one sheet may have such an event for each of its columns
 */
public record Event(
    String kind,
    @Nullable String table,
    @Nullable String column,
    String message,
    @Nullable String sheet) {
  public Event(String kind, @Nullable String table, @Nullable String column, String message) {
    this(kind, table, column, message, null);
  }

  public boolean is(CautionKind caution) {
    return kind.equals(caution.toString());
  }
}
