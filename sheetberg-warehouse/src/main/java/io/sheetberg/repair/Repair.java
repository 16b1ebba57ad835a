package io.sheetberg.repair;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.settings.Settings;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Checks the catalog, the ledger, the archive and the tables against each other, in that order, and
 * restores what the rest allows. Each step leaves damage that it has not finished with in plain
 * sight, so a repair that is cut short can be run again.
 */
public final class Repair {
  private final Settings settings;
  private final boolean mends;
  private final List<Finding> findings = new ArrayList<>();

  private Repair(Settings settings, boolean mends) {
    this.settings = settings;
    this.mends = mends;
  }

  /** Reports what is wrong, and changes nothing. */
  public static RepairResult check(Settings settings) {
    return new Repair(settings, false).run();
  }

  public static RepairResult mend(Settings settings) {
    return new Repair(settings, true).run();
  }

  private RepairResult run() {
    if (CatalogRepair.setAsideIfCorrupt(settings.warehouse(), mends, findings::add)) {
      try (Warehouse warehouse = Warehouse.open(settings.warehouse());
          LandingFiles landing = new LandingFiles(settings.knownAreas())) {
        run(warehouse, landing);
      }
    }
    return new RepairResult(List.copyOf(findings), mends);
  }

  private void run(Warehouse warehouse, LandingFiles landing) {
    Set<String> unreadable = new CatalogRepair(warehouse, mends, findings::add).run();
    if (unreadable.contains(Journal.LEDGER)) {
      return;
    }
    endOpenCommit(warehouse);
    if (!new LedgerRepair(warehouse, landing, unreadable, findings::add).run(mends)) {
      return;
    }
    Set<String> lostBytes = new ArchiveRepair(warehouse, landing, findings::add).run(mends);
    RowRepair rows =
        new RowRepair(warehouse, settings.config(), unreadable, lostBytes, findings::add);
    if (rows.check() && mends) {
      rows.restore();
    }
  }

  private void endOpenCommit(Warehouse warehouse) {
    if (warehouse.table(Journal.LEDGER).isEmpty() && Journal.isLedgerLost(warehouse)) {
      return;
    }
    Optional<Instant> since = Journal.openSince(warehouse);
    if (since.isPresent()) {
      findings.add(
          Finding.restorable(
              "A commit has been open since %s."
                  .formatted(since.get().truncatedTo(ChronoUnit.SECONDS)),
              "It is finished or, if it cannot be, undone."));
      if (mends) {
        try (Journal journal = new Journal(warehouse)) {
          journal.recoverOrUndo();
        }
      }
    }
  }
}
