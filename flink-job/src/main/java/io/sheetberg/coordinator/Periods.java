package io.sheetberg.coordinator;

import io.sheetberg.ledger.Feed;
import io.sheetberg.ledger.Part;
import io.sheetberg.ledger.Receipt;
import io.sheetberg.ledger.Version;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The periods of what the ledger remembers. */
final class Periods {
  private Periods() {}

  static Optional<Period> ofName(Receipt receipt) {
    Period.Kind shortSpan = receipt.spanNames() ? Period.Kind.FISCAL_YEAR : null;
    return Optional.ofNullable(SourceName.of(receipt.path()).period("", shortSpan, null));
  }

  static Set<String> of(Feed feed) {
    return feed.parts().stream()
        .map(Part::period)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** Whether each of the other feed's periods is one of a feed's, or lies inside one. */
  static boolean covers(Feed feed, Feed other) {
    return other.parts().stream()
        .filter(its -> its.period() != null)
        .allMatch(its -> feed.parts().stream().anyMatch(part -> part.covers(its)));
  }

  /** How new a version is: the period of its name, or else the latest of its sheets'. */
  static Optional<Period> latest(Version version) {
    return ofName(version.receipt())
        .or(
            () ->
                version.feeds().stream()
                    .flatMap(feed -> feed.parts().stream())
                    .flatMap(part -> part.span().stream())
                    .max(Comparator.naturalOrder()));
  }
}
