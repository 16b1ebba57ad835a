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
    this.path = version.receipt().path();
  }

  /**
   * The verdict that keeps the version out, looking only at some of its feeds; empty if it may
   * load.
   */
  Optional<Verdict> refusal(List<TableContribution> feeds) {
    List<TableContribution> watched =
        feeds.stream()
            .filter(feed -> RepeatPolicy.of(feed.table(), config).looksForRepeats())
            .toList();
    Optional<Verdict> refusal = feeds.isEmpty() ? Optional.empty() : copy();
    for (TableContribution feed : watched) {
      refusal = refusal.or(() -> revision(feed)).or(() -> overlap(feed));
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
        if (same.sha256().equals(version.sha256()) && places(same).equals(places(version))) {
          return Optional.of(
              new Verdict(
                  FileStatus.DUPLICATE, "It has the same bytes as " + other.path() + ".", null));
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Verdict> revision(TableContribution feed) {
    boolean isSettled = ledger.entry(path).filter(own -> shows(own, feed.table())).isPresent();
    if (isSettled) {
      return Optional.empty();
    }
    for (FileEntry other : others(ledger.inFamilyOf(path))) {
      if (!shows(other, feed.table()) || !isRevisionOf(other)) {
        continue;
      }
      if (RepeatPolicy.of(feed.table(), config) == RepeatPolicy.HOLD) {
        return held("Its name marks it as another version of " + other.path() + ".", feed, other);
      }
      if (isOlderThan(other)) {
        return Optional.of(
            new Verdict(
                FileStatus.SUPERSEDED, other.path() + " is a later version.", other.path()));
      }
      other.feeds().forEach(its -> replace(other, its.table()));
    }
    return Optional.empty();
  }

  private Optional<Verdict> overlap(TableContribution feed) {
    List<SheetFingerprint> parts = feed.parts();
    for (int index = 0; index < parts.size(); index++) {
      SheetFingerprint part = parts.get(index);
      Optional<SheetFingerprint> twin = repeated(part, parts.subList(0, index));
      if (twin.isPresent()) {
        String reason =
            "Sheets '%s' and '%s' have mostly the same records. Remove one, or give table %s a contract that names the right one in `sheets` or has `revisions: append`."
                .formatted(twin.get().sheet(), part.sheet(), feed.table());
        return Optional.of(new Verdict(FileStatus.HELD, reason, null));
      }
      for (FileEntry other : others(ledger.near(feed, part))) {
        Optional<Verdict> refusal = overlap(feed, part, other);
        if (refusal.isPresent()) {
          return refusal;
        }
      }
    }
    return Optional.empty();
  }

  private Optional<Verdict> overlap(
      TableContribution feed, SheetFingerprint part, FileEntry other) {
    List<TableContribution> theirs =
        other.shownFeeds().filter(its -> its.table().equals(feed.table())).toList();
    boolean isReplaced = replaced.getOrDefault(other.path(), Set.of()).contains(feed.table());
    if (isReplaced || theirs.stream().allMatch(its -> repeated(part, its.parts()).isEmpty())) {
      return Optional.empty();
    }
    String records =
        (part.sheet().isEmpty() ? "Its records" : "The records of sheet '" + part.sheet() + "'")
            + " mostly repeat those of "
            + other.path();
    if (RepeatPolicy.of(feed.table(), config) == RepeatPolicy.HOLD) {
      return held(records + ".", feed, other);
    }
    if (!theirs.stream().allMatch(its -> VersionPeriods.covers(feed, its))) {
      String reason =
          records
              + ", which has other periods too, so it cannot take that file's place. Use `mode: overwrite_partitions` with `partition_by: [source_period]`.";
      return Optional.of(new Verdict(FileStatus.HELD, reason, other.path()));
    }
    replace(other, feed.table());
    return Optional.empty();
  }

  private static Optional<SheetFingerprint> repeated(
      SheetFingerprint part, List<SheetFingerprint> others) {
    return others.stream()
        .filter(other -> part.covers(other) || other.covers(part))
        .filter(other -> other.sketch().overlaps(part.sketch()))
        .findFirst();
  }

  private boolean isRevisionOf(FileEntry other) {
    SourceName own = SourceName.of(path);
    SourceName its = SourceName.of(other.path());
    return own.family().equals(its.family()) && (own.hasRevisionMark() || its.hasRevisionMark());
  }

  private boolean isOlderThan(FileEntry other) {
    return SourceName.of(path).revisionRank() < SourceName.of(other.path()).revisionRank()
        && version.receipt().modifiedAt() <= other.latest().receipt().modifiedAt();
  }

  private void replace(FileEntry other, String table) {
    replaced.computeIfAbsent(other.path(), unused -> new TreeSet<>()).add(table);
  }

  private List<FileEntry> others(Stream<FileEntry> entries) {
    return entries.filter(entry -> !entry.path().equals(path)).toList();
  }

  private static Optional<Verdict> held(String cause, TableContribution feed, FileEntry other) {
    return Optional.of(
        new Verdict(FileStatus.HELD, cause + SETTINGS.formatted(feed.table()), other.path()));
  }

  private static boolean shows(FileEntry entry, String table) {
    return entry.shownFeeds().anyMatch(feed -> feed.table().equals(table));
  }

  private static Set<String> places(AcceptedVersion of) {
    return of.feeds().stream()
        .flatMap(feed -> feed.parts().stream().map(part -> feed.table() + " " + part.period()))
        .collect(Collectors.toSet());
  }
}
