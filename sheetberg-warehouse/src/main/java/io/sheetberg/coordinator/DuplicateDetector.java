package io.sheetberg.coordinator;

import io.sheetberg.contract.Config;
import io.sheetberg.ledger.AcceptedVersion;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.FileEntry.Verdict;
import io.sheetberg.ledger.FileStatus;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.SheetFingerprint;
import io.sheetberg.ledger.TableContribution;
import io.sheetberg.values.SourceName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Judges whether a version repeats another file: as a copy, as a revision, or in its records. */
final class DuplicateDetector {
  private static final String SETTINGS =
      " If it is meant to, give table %s a contract with `revisions: replace` (it takes the other's place), `revisions: append` (both count) or an overwrite `mode`; or retract the other file.";

  private final Ledger ledger;
  private final Config config;
  private final AcceptedVersion version;
  private final String path;
  private final Map<String, Set<String>> replaced = new TreeMap<>();

  DuplicateDetector(Ledger ledger, Config config, AcceptedVersion version) {
    this.ledger = ledger;
    this.config = config;
    this.version = version;
    this.path = version.file().path();
  }

  /**
   * The verdict that keeps the version out, looking only at some of its contributions; empty if it
   * may load.
   */
  Optional<Verdict> refusal(List<TableContribution> contributions) {
    List<TableContribution> watched =
        contributions.stream()
            .filter(contribution -> RepeatPolicy.of(contribution.table(), config).looksForRepeats())
            .toList();
    Optional<Verdict> refusal = contributions.isEmpty() ? Optional.empty() : copy();
    for (TableContribution contribution : watched) {
      refusal = refusal.or(() -> revision(contribution)).or(() -> overlap(contribution));
    }
    return refusal;
  }

  /** The other files that it takes the place of, with the tables in which it does. */
  Map<String, Set<String>> replaced() {
    return replaced;
  }

  private Optional<Verdict> copy() {
    for (FileEntry other : others(ledger.withBytes(version.sha256()))) {
      // A copy of a file that only lost to a newer one may itself be the newest.
      boolean isRevised =
          other.status() == FileStatus.SUPERSEDED && other.verdict().waitsFor() != null;
      for (AcceptedVersion same : isRevised ? other.versions() : other.shownVersions()) {
        if (same.sha256().equals(version.sha256())
            && tablesAndPeriods(same).equals(tablesAndPeriods(version))) {
          return Optional.of(
              new Verdict(
                  FileStatus.DUPLICATE, "It has the same bytes as " + other.path() + ".", null));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Verdict> revision(TableContribution contribution) {
    boolean isSettled =
        ledger.entry(path).filter(own -> shows(own, contribution.table())).isPresent();
    if (isSettled) {
      return Optional.empty();
    }
    for (FileEntry other : others(ledger.inFamilyOf(path))) {
      if (!shows(other, contribution.table()) || !isRevisionOf(other)) {
        continue;
      }
      if (RepeatPolicy.of(contribution.table(), config) == RepeatPolicy.HOLD) {
        return held(
            "Its name marks it as another revision of " + other.path() + ".", contribution, other);
      }
      if (isOlderThan(other)) {
        return Optional.of(
            new Verdict(
                FileStatus.SUPERSEDED, other.path() + " is a later revision.", other.path()));
      }
      other.contributions().forEach(its -> replace(other, its.table()));
    }
    return Optional.empty();
  }

  private Optional<Verdict> overlap(TableContribution contribution) {
    List<SheetFingerprint> sheets = contribution.sheets();
    for (int index = 0; index < sheets.size(); index++) {
      SheetFingerprint sheet = sheets.get(index);
      Optional<SheetFingerprint> twin = repeated(sheet, sheets.subList(0, index));
      if (twin.isPresent()) {
        String reason =
            "Sheets '%s' and '%s' have mostly the same records. Remove one, or give table %s a contract that names the right one in `sheets` or has `revisions: append`."
                .formatted(twin.get().sheet(), sheet.sheet(), contribution.table());
        return Optional.of(new Verdict(FileStatus.HELD, reason, null));
      }
      for (FileEntry other : others(ledger.near(contribution, sheet))) {
        Optional<Verdict> refusal = overlap(contribution, sheet, other);
        if (refusal.isPresent()) {
          return refusal;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Verdict> overlap(
      TableContribution contribution, SheetFingerprint sheet, FileEntry other) {
    List<TableContribution> theirs =
        other.shownContributions().filter(its -> its.table().equals(contribution.table())).toList();
    boolean isReplaced =
        replaced.getOrDefault(other.path(), Set.of()).contains(contribution.table());
    if (isReplaced || theirs.stream().allMatch(its -> repeated(sheet, its.sheets()).isEmpty())) {
      return Optional.empty();
    }
    String records =
        (sheet.sheet().isEmpty() ? "Its records" : "The records of sheet '" + sheet.sheet() + "'")
            + " mostly repeat those of "
            + other.path();
    if (RepeatPolicy.of(contribution.table(), config) == RepeatPolicy.HOLD) {
      return held(records + ".", contribution, other);
    }
    if (!theirs.stream().allMatch(its -> VersionPeriods.covers(contribution, its))) {
      String reason =
          records
              + ", which has other periods too, so it cannot take that file's place. Use `mode: overwrite_partitions` with `partition_by: [source_period]`.";
      return Optional.of(new Verdict(FileStatus.HELD, reason, other.path()));
    }
    replace(other, contribution.table());
    return Optional.empty();
  }

  private static Optional<SheetFingerprint> repeated(
      SheetFingerprint sheet, List<SheetFingerprint> others) {
    return others.stream()
        .filter(other -> sheet.covers(other) || other.covers(sheet))
        .filter(other -> other.mostlyRepeats(sheet))
        .findFirst();
  }

  private boolean isRevisionOf(FileEntry other) {
    SourceName own = SourceName.of(path);
    SourceName its = SourceName.of(other.path());
    return own.family().equals(its.family()) && (own.hasRevisionMark() || its.hasRevisionMark());
  }

  private boolean isOlderThan(FileEntry other) {
    return SourceName.of(path).revisionRank() < SourceName.of(other.path()).revisionRank()
        && version.file().modifiedAt() <= other.latest().file().modifiedAt();
  }

  private void replace(FileEntry other, String table) {
    replaced.computeIfAbsent(other.path(), unused -> new TreeSet<>()).add(table);
  }

  private List<FileEntry> others(Stream<FileEntry> entries) {
    return entries.filter(entry -> !entry.path().equals(path)).toList();
  }

  private static Optional<Verdict> held(
      String cause, TableContribution contribution, FileEntry other) {
    return Optional.of(
        new Verdict(
            FileStatus.HELD, cause + SETTINGS.formatted(contribution.table()), other.path()));
  }

  private static boolean shows(FileEntry entry, String table) {
    return entry.shownContributions().anyMatch(contribution -> contribution.table().equals(table));
  }

  private static Set<String> tablesAndPeriods(AcceptedVersion of) {
    return of.contributions().stream()
        .flatMap(
            contribution ->
                contribution.sheets().stream()
                    .map(sheet -> contribution.table() + " " + sheet.period()))
        .collect(Collectors.toSet());
  }
}
