package io.sheetberg.conform.context;

import java.nio.file.Path;

/**
 * One version of one file.
 *
 * @param bytes a local copy of it
 * @param sourceFile its path relative to the landing area
 * @param spanNames whether the names beside it are spans such as {@code 2018-19}
 */
public record Delivery(Path bytes, String sourceFile, boolean spanNames) {}
