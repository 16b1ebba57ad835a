package io.sheetberg.store;

/**
 * One version of a file in a {@link Store}. Times are milliseconds from 1970.
 *
 * @param modifiedAt what the file says of itself, which a copy can carry over from long ago
 * @param touchedAt when it was last written here, or 0 if files appear only once they are whole
 * @param token differs whenever the content may differ
 */
public record StoredFile(String key, long size, long modifiedAt, long touchedAt, String token) {}
