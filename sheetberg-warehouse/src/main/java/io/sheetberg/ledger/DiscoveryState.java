package io.sheetberg.ledger;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.LaterRetry;
import java.util.List;

/**
 * As much of a ledger entry as it takes to say whether a file in the landing area is due.
 *
 * @param generation the commit that recorded the latest version
 * @param sha256 empty if the bytes could not be taken, or have moved away
 * @param refusedBy the fingerprint of the configuration under which it is held, failed or of use to
 *     no table; {@code later} if it is a {@link LaterRetry}; or empty
 */
public record DiscoveryState(long generation, String sha256, String refusedBy, String token) {
  /** The state of a path that the ledger does not know. */
  public static final DiscoveryState NONE = new DiscoveryState(0, "", "", "");

  private static final String LATER = "later";

  static DiscoveryState of(FileEntry entry) {
    FileEntry.Arrival latest = entry.latest();
    return new DiscoveryState(
        latest.generation(),
        entry.status() == FileStatus.MOVED ? "" : Strings.nullToEmpty(latest.file().sha256()),
        refusedBy(entry),
        latest.file().token());
  }

  static DiscoveryState parse(String text) {
    List<String> fields = Splitter.on(' ').limit(4).splitToList(text);
    return new DiscoveryState(
        Long.parseLong(fields.get(0)), fields.get(1), fields.get(2), fields.get(3));
  }

  /** Whether the same bytes deserve another try under a configuration. */
  public boolean isRetriedBy(String config) {
    return !refusedBy.isEmpty() && !refusedBy.equals(config);
  }

  /** Whether it is tried again from time to time, whatever the configuration. */
  public boolean isRetriedLater() {
    return refusedBy.equals(LATER);
  }

  private static String refusedBy(FileEntry entry) {
    if (LaterRetry.isWanted(entry)) {
      return LATER;
    }
    return entry.status().needsAttention() || entry.isUnused() ? entry.latest().config() : "";
  }

  String format() {
    return generation + " " + sha256 + " " + refusedBy + " " + token;
  }
}
