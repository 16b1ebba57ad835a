package io.sheetberg.health;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.TotalsOutcome;
import io.sheetberg.contract.Config;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.StoredCaution;
import io.sheetberg.ledger.entry.TableContribution;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The cautions that the ledger's entry of one file shows by itself. */
final class FileCautions implements CautionCheck {
  private final Config config;
  private final List<Caution> cautions = new ArrayList<>();

  FileCautions(Config config) {
    this.config = config;
  }

  @Override
  public void add(FileEntry entry) {
    entry.shownVersions().forEach(version -> add(entry.path(), version));
    if (entry.isUnused()) {
      String message = "It gives no rows. `sheetberg inspect` shows why.";
      cautions.add(new Caution(CautionKind.FILE_UNUSED, null, List.of(), entry.path(), message));
    }
    if (entry.status() == FileStatus.SUPERSEDED) {
      String reason = Objects.toString(entry.verdict().reason(), "");
      addForEachTable(CautionKind.FILE_SUPERSEDED, entry, reason);
    }
    if (entry.isOutdatedBy(config)) {
      addForEachTable(CautionKind.FILE_OUTDATED, entry, "`sheetberg replay` loads it again.");
    }
  }

  @Override
  public List<Caution> cautions(Overview overview) {
    return cautions;
  }

  private void add(String path, AcceptedVersion version) {
    for (StoredCaution stored : version.cautions()) {
      String table = stored.table();
      Optional<TableContribution> given =
          table == null ? Optional.empty() : version.contribution(table);
      if (given.map(TableContribution::isShown).orElse(true)) {
        List<String> periods = given.map(found -> periods(found, stored)).orElse(List.of());
        CautionKind.ofEvent(stored.kind())
            .ifPresent(
                kind -> cautions.add(new Caution(kind, table, periods, path, stored.message())));
      }
    }
    if (version.cautions().isEmpty()) {
      version.contributions().stream()
          .filter(TableContribution::isShown)
          .forEach(contribution -> addOlderMismatches(path, contribution));
    }
  }

  /** Entries that release 0.1 wrote have the result of each totals check, but not its message. */
  private void addOlderMismatches(String path, TableContribution contribution) {
    for (SheetFingerprint sheet : contribution.sheets()) {
      if (sheet.totalsCheck().equals(TotalsOutcome.MISMATCH)) {
        String place = sheet.sheet().isEmpty() ? "The file" : "Sheet " + sheet.sheet();
        cautions.add(
            new Caution(
                CautionKind.TOTALS_MISMATCH,
                contribution.table(),
                Stream.ofNullable(sheet.period()).toList(),
                path,
                place
                    + " has a total that disagrees with its rows. ingest_events has both figures."));
      }
    }
  }

  private void addForEachTable(CautionKind kind, FileEntry entry, String message) {
    entry
        .contributions()
        .map(
            given ->
                new Caution(kind, given.table(), periods(given.sheets()), entry.path(), message))
        .distinct()
        .forEach(cautions::add);
  }

  /** The period of the sheet that the message names, or else those of the whole file. */
  private static List<String> periods(TableContribution contribution, StoredCaution caution) {
    List<SheetFingerprint> named =
        contribution.sheets().stream()
            .filter(sheet -> caution.message().contains('"' + sheet.sheet() + '"'))
            .toList();
    return periods(named.isEmpty() ? contribution.sheets() : named);
  }

  private static List<String> periods(List<SheetFingerprint> sheets) {
    return sheets.stream().flatMap(sheet -> Stream.ofNullable(sheet.period())).distinct().toList();
  }
}
