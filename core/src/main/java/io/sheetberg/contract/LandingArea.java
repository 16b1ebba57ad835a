package io.sheetberg.contract;

import org.jspecify.annotations.Nullable;

/**
 * A folder or prefix that people drop files into.
 *
 * @param name leads the {@code source_file} of each of its files
 * @param movedFrom the location that the warehouse remembers for it, after a move
 * @param queue the SQS queue that receives its S3 events
 */
public record LandingArea(
    String location, @Nullable String name, @Nullable String movedFrom, @Nullable String queue) {
  static LandingArea at(String location) {
    return new LandingArea(location, null, null, null);
  }
}
