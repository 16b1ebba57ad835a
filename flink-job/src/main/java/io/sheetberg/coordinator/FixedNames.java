package io.sheetberg.coordinator;

import io.sheetberg.contract.Config;
import io.sheetberg.ledger.Feed;
import io.sheetberg.ledger.Part;
import io.sheetberg.ledger.Version;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * New bytes under a known path are a correction, unless the name has no period: then they may as
 * well be next month's {@code report.xlsx}, which must not erase this month's.
 */
final class FixedNames {
  private FixedNames() {}

  /** Why the new version must wait for a person to say which it is. */
  static Optional<String> doubt(List<Version> earlier, Version next, Config config) {
    for (Feed feed : next.feeds()) {
      if (Policy.of(feed.table(), config) == Policy.HOLD
          && !earlier.isEmpty()
          && hasFixedName(next)
          && earlier.stream().allMatch(version -> isAnotherPeriod(version, feed))) {
        return Optional.of(
            "Its dates lie apart from those of the version that is loaded, so it looks like a new period under an old name, and loading it would erase the old one. Put the period in the file's name, or give table %s a contract with `revisions: append` (keep both) or `revisions: replace`."
                .formatted(feed.table()));
      }
    }
    return Optional.empty();
  }

  /** The earlier versions that stay beside the new one. */
  static List<Version> kept(List<Version> earlier, Version next, Config config) {
    if (earlier.isEmpty() || !hasFixedName(next)) {
      return List.of();
    }
    return earlier.stream()
        .filter(version -> !version.sha256().equals(next.sha256()))
        .filter(version -> next.feeds().stream().anyMatch(feed -> keeps(version, feed, config)))
        .toList();
  }

  private static boolean keeps(Version earlier, Feed next, Config config) {
    return switch (Policy.of(next.table(), config)) {
      case APPEND -> true;
      case HOLD, NEWEST_IN_PARTITION -> isAnotherPeriod(earlier, next);
      case REPLACE, NEWEST_FILE -> false;
    };
  }

  private static boolean hasFixedName(Version version) {
    return Periods.ofName(version.receipt()).isEmpty();
  }

  /** One date column is enough: due dates run on into the next month while invoice dates do not. */
  private static boolean isAnotherPeriod(Version earlier, Feed next) {
    Optional<Feed> before = earlier.feed(next.table());
    if (before.isEmpty()) {
      return false;
    }
    Set<String> periods = Periods.of(before.get());
    if (!periods.isEmpty() && !Periods.of(next).isEmpty()) {
      return Collections.disjoint(periods, Periods.of(next));
    }
    Map<String, Part.Days> dates = dates(before.get());
    return dates(next).entrySet().stream()
        .anyMatch(
            column -> {
              Part.Days days = dates.get(column.getKey());
              return days != null && days.isApartFrom(column.getValue());
            });
  }

  private static Map<String, Part.Days> dates(Feed feed) {
    Map<String, Part.Days> dates = new HashMap<>();
    feed.parts()
        .forEach(
            part ->
                part.dates().forEach((name, days) -> dates.merge(name, days, Part.Days::union)));
    return dates;
  }
}
