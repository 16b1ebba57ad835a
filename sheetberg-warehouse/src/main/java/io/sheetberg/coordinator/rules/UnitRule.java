package io.sheetberg.coordinator.rules;

import io.sheetberg.contract.ColumnSource;
import io.sheetberg.contract.Computation;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.feed.FeedComparer;
import io.sheetberg.feed.UnitChange;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.digest.ColumnUnit;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a file that changes a column's currency, scale or way of writing a percentage. */
record UnitRule(Ledger ledger, Config config, FeedComparer comparer) {
  private static final String FIX =
      " Their sum would mean nothing. Give table %s a contract that keeps the unit in a column or converts with `compute`, or send the file in the same unit.";

  /**
   * @param replaced the files that go if it loads
   */
  Optional<Verdict> hold(String path, TableContribution contribution, Set<String> replaced) {
    String table = contribution.table();
    List<ColumnUnit> units = contribution.units();
    if (units.isEmpty()
        || RepeatPolicy.of(table, config) == RepeatPolicy.NEWEST_FILE
        || converts(table)) {
      return Optional.empty();
    }
    Optional<Verdict> hold =
        UnitChange.within(units).map(change -> held(change, "another of its sheets", table, null));
    for (FileEntry other : ledger.withUnitsOf(contribution).toList()) {
      if (!other.path().equals(path) && !replaced.contains(other.path())) {
        for (AcceptedVersion version : other.shownVersions()) {
          hold =
              hold.or(
                  () ->
                      comparer
                          .withDigests(version)
                          .contribution(table)
                          .flatMap(its -> UnitChange.between(units, its.units()))
                          .map(change -> held(change, other.path(), table, other.path())));
        }
      }
    }
    return hold;
  }

  /** Whether the table's contract computes a value in a way that can differ from file to file. */
  private boolean converts(String table) {
    Contract contract = config.contracts().get(table);
    return contract != null
        && contract.columns().values().stream()
            .anyMatch(
                rule ->
                    rule.source() instanceof ColumnSource.Computed computed
                        && dependsOnTheFile(computed.computation(), contract));
  }

  private static boolean dependsOnTheFile(Computation computation, Contract contract) {
    return computation.expression().contains("?")
        || contract.columns().values().stream()
            .anyMatch(rule -> rule.source() != null && computation.columns().contains(rule.name()));
  }

  private static Verdict held(
      UnitChange change, String where, String table, @Nullable String other) {
    String cause =
        "Column %s is in %s, but in %s in %s."
            .formatted(change.measure(), change.here(), change.there(), where);
    return new Verdict(FileStatus.HELD, cause + FIX.formatted(table), other);
  }
}
