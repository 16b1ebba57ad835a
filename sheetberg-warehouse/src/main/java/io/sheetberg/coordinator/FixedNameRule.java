package io.sheetberg.coordinator;

import io.sheetberg.contract.Config;
import io.sheetberg.ledger.AcceptedVersion;
import io.sheetberg.ledger.SheetFingerprint;
import io.sheetberg.ledger.TableContribution;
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
final class FixedNameRule {
  private FixedNameRule() {}

  /** Why the new version is held, if it may be either a correction or a new period. */
  static Optional<String> holdReason(
      List<AcceptedVersion> earlier, AcceptedVersion next, Config config) {
    for (TableContribution contribution : next.contributions()) {
      if (RepeatPolicy.of(contribution.table(), config) == RepeatPolicy.HOLD
          && !earlier.isEmpty()
          && hasFixedName(next)
          && earlier.stream().allMatch(version -> isAnotherPeriod(version, contribution))) {
        return Optional.of(
            "Its dates lie apart from those of the version that is loaded, so it looks like a new period under an old name, and loading it would erase the old one. Put the period in the file's name, or give table %s a contract with `revisions: append` (keep both) or `revisions: replace`."
                .formatted(contribution.table()));
      }
    }
    return Optional.empty();
  }

  /** The earlier versions that stay beside the new one. */
  static List<AcceptedVersion> kept(
      List<AcceptedVersion> earlier, AcceptedVersion next, Config config) {
    if (earlier.isEmpty() || !hasFixedName(next)) {
      return List.of();
    }
    return earlier.stream()
        .filter(version -> !version.sha256().equals(next.sha256()))
        .filter(
            version ->
                next.contributions().stream()
                    .anyMatch(contribution -> keeps(version, contribution, config)))
        .toList();
  }

  private static boolean keeps(AcceptedVersion earlier, TableContribution next, Config config) {
    return switch (RepeatPolicy.of(next.table(), config)) {
      case APPEND -> true;
      case HOLD, NEWEST_IN_PARTITION -> isAnotherPeriod(earlier, next);
      case REPLACE, NEWEST_FILE -> false;
    };
  }

  private static boolean hasFixedName(AcceptedVersion version) {
    return VersionPeriods.ofName(version.file()).isEmpty();
  }

  /**
   * One date column that lies apart is enough: due dates run on into the next month while invoice
   * dates do not.
   */
  private static boolean isAnotherPeriod(AcceptedVersion earlier, TableContribution next) {
    Optional<TableContribution> before = earlier.contribution(next.table());
    if (before.isEmpty()) {
      return false;
    }
    Set<String> periods = VersionPeriods.of(before.get());
    if (!periods.isEmpty() && !VersionPeriods.of(next).isEmpty()) {
      return Collections.disjoint(periods, VersionPeriods.of(next));
    }
    Map<String, SheetFingerprint.Days> dates = dates(before.get());
    return dates(next).entrySet().stream()
        .anyMatch(
            column -> {
              SheetFingerprint.Days days = dates.get(column.getKey());
              return days != null && days.isApartFrom(column.getValue());
            });
  }

  private static Map<String, SheetFingerprint.Days> dates(TableContribution contribution) {
    Map<String, SheetFingerprint.Days> dates = new HashMap<>();
    contribution
        .sheets()
        .forEach(
            sheet ->
                sheet
                    .dates()
                    .forEach(
                        (name, days) -> dates.merge(name, days, SheetFingerprint.Days::union)));
    return dates;
  }
}
