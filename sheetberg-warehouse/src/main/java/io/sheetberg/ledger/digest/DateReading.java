package io.sheetberg.ledger.digest;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.google.common.primitives.ImmutableLongArray;

/**
 * The first records of a sheet whose dates are ambiguous, as they would be with the day first, or
 * with the month first.
 *
 * @param days the day of each record
 * @param hashes the hash of each record, as a sheet that proves that order would have it
 */
public record DateReading(
    @JsonProperty("days") ImmutableLongArray days,
    @JsonProperty("hashes") ImmutableLongArray hashes) {}
