package io.sheetberg.coordinator;

import io.sheetberg.conform.context.YearSpans;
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

/** The periods of versions and their contributions. */
final class VersionPeriods {
  private VersionPeriods() {}

  static Optional<Period> ofName(FileVersion file) {
    Period.Kind shortSpan = YearSpans.shortSpan(file.spanNames(), null);
    return Optional.ofNullable(SourceName.of(file.path()).period("", shortSpan, null));
  }

  static Set<String> of(TableContribution contribution) {
    return contribution.sheets().stream()
        .map(SheetFingerprint::period)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** Whether each of the other contribution's periods is one of the first's, or lies inside one. */
  static boolean covers(TableContribution contribution, TableContribution other) {
    return other.sheets().stream()
        .filter(its -> its.period() != null)
        .allMatch(its -> contribution.sheets().stream().anyMatch(sheet -> sheet.covers(its)));
  }

  /** How new a version is: the period of its name, or else the latest of its sheets'. */
  static Optional<Period> latest(AcceptedVersion version) {
    return ofName(version.file())
        .or(
            () ->
                version.contributions().stream()
                    .flatMap(contribution -> contribution.sheets().stream())
                    .flatMap(sheet -> sheet.span().stream())
                    .max(Comparator.naturalOrder()));
  }
}
