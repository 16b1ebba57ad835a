package io.sheetberg.ledger;

import org.jspecify.annotations.Nullable;

/**
 * One version of a file as it arrived.
 *
 * @param sha256 names its bytes in the archive; null if they could not be taken
 * @param token the landing area's mark of this version
 * @param spanNames whether the names beside it were spans, which settles {@code 2011-12}
 */
public record FileVersion(
    String path,
    @Nullable String sha256,
    long size,
    long modifiedAt,
    String token,
    boolean spanNames) {}
