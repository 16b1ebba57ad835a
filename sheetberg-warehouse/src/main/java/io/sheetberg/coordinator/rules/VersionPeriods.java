package io.sheetberg.coordinator.rules;

import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The periods of versions and their contributions. */
public final class VersionPeriods {
  private VersionPeriods() {}

  public static Set<String> of(TableContribution contribution) {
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
}
