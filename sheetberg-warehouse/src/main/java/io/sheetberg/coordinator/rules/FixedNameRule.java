package io.sheetberg.coordinator.rules;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.Period;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * New bytes under a known path are a correction, unless the name does not give their period: then
 * they may as well be next month's {@code report.xlsx}, which must not erase this month's.
 *
 * @param earlier the path's accepted versions
 */
public record FixedNameRule(List<AcceptedVersion> earlier, AcceptedVersion next, Config config) {

  /** The hold of a version that may be either a correction or a new period. */
  public Optional<Verdict> hold() {
    for (TableContribution contribution : next.contributions()) {
      if (RepeatPolicy.of(contribution.table(), config) == RepeatPolicy.HOLD
          && !earlier.isEmpty()
          && hasFixedName()
          && earlier.stream().allMatch(version -> isAnotherPeriod(version, contribution))) {
        String reason =
            "Its dates lie apart from those of the version that is loaded, so it looks like a new period under an old name, and loading it would erase the old one. Put the period in the file's name, or give table %s a contract with `revisions: append` (keep both) or `revisions: replace`."
                .formatted(contribution.table());
        return Optional.of(new Verdict(FileStatus.HELD, reason, null));
      }
    }
    return Optional.empty();
  }

  /** The earlier versions that stay beside the new one. */
  public List<AcceptedVersion> kept() {
    if (earlier.isEmpty() || !hasFixedName()) {
      return List.of();
    }
    return earlier.stream()
        .filter(version -> !version.sha256().equals(next.sha256()))
        .filter(version -> next.contributions().stream().anyMatch(its -> keeps(version, its)))
        .toList();
  }

  private boolean keeps(AcceptedVersion version, TableContribution contribution) {
    Contract contract = config.contracts().get(contribution.table());
    if (contract != null
        && contract.isKeyedAcrossFiles()
        && contract.revisions() == Contract.Revisions.REPLACE) {
      return false;
    }
    return switch (RepeatPolicy.of(contribution.table(), config)) {
      case APPEND -> next.file().periodOfName().isEmpty() || isAnotherPeriod(version, contribution);
      case HOLD, NEWEST_IN_PARTITION -> isAnotherPeriod(version, contribution);
      case REPLACE, NEWEST_FILE -> false;
    };
  }

  /** Whether the name has no period, or only the year around the months that the sheets name. */
  private boolean hasFixedName() {
    Optional<Period> named = next.file().periodOfName();
    return named.isEmpty()
        || next.contributions().stream()
            .flatMap(contribution -> contribution.sheets().stream())
            .flatMap(sheet -> sheet.span().stream())
            .anyMatch(
                period ->
                    named.get().kind().compareTo(Period.Kind.MONTH) > 0
                        && named.get().encloses(period));
  }

  /**
   * One date column that lies apart is enough: due dates run on into the next month while invoice
   * dates do not.
   */
  private boolean isAnotherPeriod(AcceptedVersion version, TableContribution contribution) {
    Optional<TableContribution> before = version.contribution(contribution.table());
    if (before.isEmpty()) {
      return false;
    }
    if (!VersionPeriods.of(before.get()).isEmpty() && !VersionPeriods.of(contribution).isEmpty()) {
      return before.get().sheets().stream()
          .filter(old -> old.period() != null)
          .noneMatch(old -> contribution.sheets().stream().anyMatch(old::sharesPeriodWith));
    }
    Map<String, SheetFingerprint.Days> dates = dates(before.get());
    return dates(contribution).entrySet().stream()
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
