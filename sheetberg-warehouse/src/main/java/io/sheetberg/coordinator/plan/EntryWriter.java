package io.sheetberg.coordinator.plan;

import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileEntry.Arrival;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.FileVersion;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The steps in which a decision changes an entry. It notes the paths whose rows they change. */
final class EntryWriter {
  private final Config config;
  private final Ledger ledger;
  private final LedgerEdits edits;
  private final Map<String, List<AcceptedVersion>> changed = new LinkedHashMap<>();

  EntryWriter(Config config, Ledger ledger, LedgerEdits edits) {
    this.config = config;
    this.ledger = ledger;
    this.edits = edits;
  }

  FileEntry entry(String path) {
    return edits.entry(path);
  }

  /** The paths whose rows have changed since this was last asked, with their former versions. */
  Map<String, List<AcceptedVersion>> takeChanged() {
    Map<String, List<AcceptedVersion>> taken = new LinkedHashMap<>(changed);
    changed.clear();
    return taken;
  }

  boolean hasChanged() {
    return !changed.isEmpty();
  }

  /** Makes a version the latest of its path. */
  void recordArrival(FileVersion file) {
    Optional<FileEntry> known = ledger.entry(file.path());
    Set<Long> reportedEvents =
        known
            .filter(entry -> Objects.equals(entry.latest().file().sha256(), file.sha256()))
            .map(FileEntry::reportedEvents)
            .orElse(Set.of());
    edits.put(
        new FileEntry(
            new Arrival(file, config.fingerprint(), edits.now(), edits.generation()),
            known.map(FileEntry::verdict).orElse(Verdict.LOADED),
            known.map(FileEntry::versions).orElse(List.of()),
            reportedEvents,
            0));
  }

  /**
   * Deciding a version again is no arrival, so a newer one that is being read is not out of date.
   */
  void backdateArrival(String path, long generation) {
    FileEntry entry = entry(path);
    Arrival latest = entry.latest();
    Arrival first = new Arrival(latest.file(), latest.config(), latest.decidedAt(), generation);
    edits.put(new FileEntry(first, entry.verdict(), entry.versions(), entry.reportedEvents(), 0));
  }

  /** Gives a path's latest version a verdict, with its event. */
  void setVerdict(String path, Verdict verdict) {
    setVerdict(entry(path).latest().file(), verdict);
  }

  /** As {@link #setVerdict(String, Verdict)}, with another version as the latest. */
  void setVerdict(FileVersion latest, Verdict verdict) {
    FileEntry entry = entry(latest.path());
    Arrival decided =
        new Arrival(latest, config.fingerprint(), edits.now(), entry.latest().generation());
    edits.put(new FileEntry(decided, verdict, entry.versions(), entry.reportedEvents(), 0));
    if (verdict.reason() != null) {
      Event event = new Event("file_" + verdict.status(), null, null, verdict.reason());
      edits.report(latest.path(), List.of(event));
    }
  }

  void accept(StagedRows staged) {
    String path = staged.reading().path();
    setVersions(
        path,
        Stream.concat(entry(path).versions().stream(), Stream.of(staged.version().stored()))
            .toList());
    edits.stage(staged.version(), staged.bundle());
    edits.report(path, staged.reading().events());
  }

  /** Takes all of a path's rows out of every table. */
  void removeRows(String path) {
    edits.clear(path);
    setVersions(path, List.of());
  }

  void retract(String path, Verdict verdict) {
    FileEntry entry = entry(path);
    if (!entry.status().hasLeft()) {
      recordArrival(entry.latest().file());
      removeRows(path);
      setVerdict(path, verdict);
    }
  }

  void supersede(String path, Set<String> inTables, String by) {
    setVersions(
        path,
        entry(path).versions().stream()
            .map(
                version ->
                    version.mapContributions(
                        its -> inTables.contains(its.table()) ? its.hidden() : its))
            .toList());
    if (entry(path).shownVersions().isEmpty()) {
      setVerdict(path, new Verdict(FileStatus.SUPERSEDED, by + " has taken its place.", by));
    } else {
      for (String table : inTables) {
        String message = "%s has taken its place in table %s.".formatted(by, table);
        edits.report(path, List.of(CautionKind.FILE_SUPERSEDED.event(table, null, message)));
      }
    }
  }

  private void setVersions(String path, List<AcceptedVersion> versions) {
    FileEntry entry = entry(path);
    changed.putIfAbsent(path, entry.versions());
    edits.put(entry.withVersions(versions));
  }
}
