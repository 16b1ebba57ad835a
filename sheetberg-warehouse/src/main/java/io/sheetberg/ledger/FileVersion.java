package io.sheetberg.ledger;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file as it arrived.
 *
 * @param sha256 names its bytes in the archive; null if they could not be taken
 * @param token what the landing area's listing knows this version by, such as an S3 ETag
 * @param spanNames whether the files beside it are named for spans of years, so that {@code
 *     2011-12} is a fiscal year and not December
 */
public record FileVersion(
    @JsonProperty("path") String path,
    @JsonProperty("sha256") @Nullable String sha256,
    @JsonProperty("size") long size,
    @JsonProperty("modifiedAt") long modifiedAt,
    @JsonProperty("token") String token,
    @JsonProperty("spanNames") boolean spanNames) {}
