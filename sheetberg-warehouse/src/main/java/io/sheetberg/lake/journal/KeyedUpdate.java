package io.sheetberg.lake.journal;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.sheetberg.lake.rows.KeySelection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link TableChange} does beside the usual to a table that follows keys from file to file.
 *
 * @param replaced rows that go, whichever file they came from
 * @param properties table properties that are set in the same commit
 */
public record KeyedUpdate(
    @JsonProperty("replaced") @Nullable KeySelection replaced,
    @JsonProperty("properties") Map<String, String> properties) {}
