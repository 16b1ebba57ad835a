package io.sheetberg.conform.result;

import org.jspecify.annotations.Nullable;

/** Something that a person should know about a file; {@code kind} as in {@code ingest_events}. */
public record Event(String kind, @Nullable String table, @Nullable String column, String message) {}
