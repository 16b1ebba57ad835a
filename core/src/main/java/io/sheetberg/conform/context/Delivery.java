package io.sheetberg.conform.context;

import java.nio.file.Path;

/**
 * One version of one file.
 *
 * @param bytes a local copy of it
 * @param sourceFile its path relative to the landing area
 * @param spanNames whether the names beside it are spans such as {@code 2018-19}
 * @param routedAs the path that chooses its contracts and names its tables: its own, unless it has
 *     moved into another folder
 */
public record Delivery(Path bytes, String sourceFile, boolean spanNames, String routedAs) {
  public Delivery(Path bytes, String sourceFile, boolean spanNames) {
    this(bytes, sourceFile, spanNames, sourceFile);
  }
}
