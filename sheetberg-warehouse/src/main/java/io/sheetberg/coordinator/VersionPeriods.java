package io.sheetberg.coordinator;

import io.sheetberg.ledger.AcceptedVersion;
import io.sheetberg.ledger.FileVersion;
import io.sheetberg.ledger.SheetFingerprint;
import io.sheetberg.ledger.TableContribution;
import io.sheetberg.values.Period;
import io.sheetberg.values.SourceName;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The periods of what the ledger remembers. */
final class VersionPeriods {
  private VersionPeriods() {}

  static Optional<Period> ofName(FileVersion receipt) {
    Period.Kind shortSpan = receipt.spanNames() ? Period.Kind.FISCAL_YEAR : null;
    return Optional.ofNullable(SourceName.of(receipt.path()).period("", shortSpan, null));
  }

  static Set<String> of(TableContribution feed) {
    return feed.parts().stream()
        .map(SheetFingerprint::period)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** Whether each of the other feed's periods is one of a feed's, or lies inside one. */
  static boolean covers(TableContribution feed, TableContribution other) {
    return other.parts().stream()
        .filter(its -> its.period() != null)
        .allMatch(its -> feed.parts().stream().anyMatch(part -> part.covers(its)));
  }

  /** How new a version is: the period of its name, or else the latest of its sheets'. */
  static Optional<Period> latest(AcceptedVersion version) {
    return ofName(version.receipt())
        .or(
            () ->
                version.feeds().stream()
                    .flatMap(feed -> feed.parts().stream())
                    .flatMap(part -> part.span().stream())
                    .max(Comparator.naturalOrder()));
  }
}
