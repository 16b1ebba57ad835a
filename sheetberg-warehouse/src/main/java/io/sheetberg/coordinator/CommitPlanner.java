package io.sheetberg.coordinator;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.ledger.AcceptedVersion;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.FileEntry.Arrival;
import io.sheetberg.ledger.FileEntry.Verdict;
import io.sheetberg.ledger.FileStatus;
import io.sheetberg.ledger.FileVersion;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.TableContribution;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.Loader;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.load.TableCache;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The decisions of one generation: which versions load, and what becomes of the others. It edits
 * the ledger in memory only. What a worker staged is used if its column types still hold, and
 * otherwise the file is read again from the archive, so the result is that of reading the files one
 * by one, in order.
 */
final class CommitPlanner {
  /** Well within the age at which upkeep takes a staged file for an orphan. */
  private static final Duration STAGED_FILES_LAST = Duration.ofDays(1);

  private final Config config;
  private final Ledger ledger;
  private final TableCache tables;
  private final Loader loader;
  private final PendingSchemas columns;
  private final LedgerEdits edits;
  private final List<Bundle> bundles = new ArrayList<>();

  /** A version that a worker has read, and the bundle that has its rows. */
  record StagedRows(StagedVersion reading, Bundle bundle) {
    AcceptedVersion version() {
      return Objects.requireNonNull(reading.version());
    }
  }

  CommitPlanner(
      Config config, Ledger ledger, TableCache tables, Loader loader, Set<String> rebuilt) {
    this.config = config;
    this.ledger = ledger;
    this.tables = tables;
    this.loader = loader;
    this.columns = new PendingSchemas(config, tables, rebuilt);
    this.edits = new LedgerEdits(ledger);
  }

  LedgerEdits edits() {
    return edits;
  }

  /** Makes a bundle's data files available to the versions that are accepted from it. */
  void use(Bundle bundle) {
    bundles.add(bundle);
  }

  /** Decides a delivered file, unless its path was decided since it was handed out. */
  void receive(StagedRows staged) {
    StagedVersion reading = staged.reading();
    Optional<FileEntry> known = ledger.entry(reading.path());
    if (reading.basedOn() != known.map(entry -> entry.latest().generation()).orElse(0L)) {
      return;
    }
    if (reading.outcome() == StagedVersion.Outcome.UNCHANGED) {
      FileEntry entry = known.orElseThrow();
      Arrival before = entry.latest();
      Arrival again =
          new Arrival(reading.receipt(), before.config(), before.decidedAt(), edits.generation());
      edits.put(new FileEntry(again, entry.verdict(), entry.versions(), entry.reportedEvents(), 0));
    } else {
      decide(current(staged));
    }
  }

  /** Decides a path's latest version again, from the archive. */
  void retry(FileEntry entry) {
    decide(read(entry.latest().file()));
  }

  void retract(String path) {
    String reason = "Its rows were taken out by `sheetberg retract`.";
    retract(path, reason);
    new ContainerRule(this, ledger).takeOut(path, Set.of(), reason);
  }

  void retract(String path, String reason) {
    FileEntry entry = ledger.entry(path).orElseThrow();
    if (entry.status() != FileStatus.RETRACTED) {
      recordArrival(entry.latest().file());
      removeRows(path);
      setVerdict(path, new Verdict(FileStatus.RETRACTED, reason, null));
      ledger.waitingFor(path).forEach(this::retry);
    }
  }

  /**
   * Stages a path's accepted versions afresh, under today's configuration.
   *
   * @param ready one of them that is staged already
   * @return why it cannot; its rows then stay as they are
   */
  Optional<Verdict> reload(String path, @Nullable StagedRows ready) {
    FileEntry entry = ledger.entry(path).orElseThrow();
    List<StagedRows> fresh = new ArrayList<>();
    List<Event> events = new ArrayList<>();
    for (AcceptedVersion old : entry.versions()) {
      boolean isReady = ready != null && ready.reading().receipt().equals(old.file());
      StagedRows staged = isReady ? current(Objects.requireNonNull(ready)) : read(old.file());
      if (ContainerRule.isContainer(staged)) {
        // The first release read an e-mail as text.
        decide(staged);
        return Optional.empty();
      }
      Optional<Verdict> refusal = unloadable(staged).or(() -> newlyRepeated(old, staged.version()));
      if (refusal.isPresent()) {
        return refusal;
      }
      events.addAll(columns.adopt(staged.reading()));
      fresh.add(staged);
    }
    removeRows(path);
    fresh.forEach(this::accept);
    edits.report(path, events);
    return Optional.empty();
  }

  /** Takes all of a path's rows out of every table. */
  void removeRows(String path) {
    edits.clear(path);
    edits.put(ledger.entry(path).orElseThrow().withVersions(List.of()));
  }

  /** Gives a path's latest version a verdict, with its event. */
  void setVerdict(String path, Verdict verdict) {
    FileEntry entry = ledger.entry(path).orElseThrow();
    Arrival latest = entry.latest();
    Arrival decided =
        new Arrival(latest.file(), config.fingerprint(), edits.now(), latest.generation());
    edits.put(new FileEntry(decided, verdict, entry.versions(), entry.reportedEvents(), 0));
    if (verdict.reason() != null) {
      edits.report(
          path, List.of(new Event("file_" + verdict.status(), null, null, verdict.reason())));
    }
  }

  /** Resolves the tables that keep only their newest files, and returns what each table must do. */
  TableChangePlanner finish() {
    Set<String> unresolved = new TreeSet<>();
    for (LedgerEdits.PathEdit edit : edits.all()) {
      Stream.of(edit.before, edits.after(edit))
          .filter(Objects::nonNull)
          .forEach(entry -> unresolved.addAll(overwrittenTables(entry)));
    }
    while (!unresolved.isEmpty()) {
      String table = unresolved.iterator().next();
      new OverwriteResolver(table, config, ledger, edits)
          .resolve(tables, path -> restore(path, unresolved));
      unresolved.remove(table);
    }
    return new TableChangePlanner(edits, tables, columns.shapes(), bundles);
  }

  /** Reloads a superseded file. That puts its rows in all its tables, so each is resolved again. */
  private boolean restore(String path, Set<String> unresolved) {
    Optional<Verdict> refusal = reload(path, null);
    FileEntry entry = ledger.entry(path).orElseThrow();
    if (refusal.isPresent() || entry.status() == FileStatus.SUPERSEDED) {
      setVerdict(path, refusal.orElse(Verdict.LOADED));
    }
    if (refusal.isEmpty()) {
      unresolved.addAll(overwrittenTables(entry));
    }
    return refusal.isEmpty();
  }

  private List<String> overwrittenTables(FileEntry entry) {
    return entry
        .contributions()
        .map(TableContribution::table)
        .filter(table -> RepeatPolicy.of(table, config).overwrites())
        .toList();
  }

  void decide(StagedRows staged) {
    if (ContainerRule.isContainer(staged)) {
      new ContainerRule(this, ledger).decide(staged);
      return;
    }
    StagedVersion reading = staged.reading();
    String path = reading.path();
    recordArrival(reading.receipt());
    List<AcceptedVersion> earlier = ledger.entry(path).orElseThrow().versions();
    Optional<Verdict> refusal = unloadable(staged);
    if (refusal.isPresent()) {
      edits.report(path, reading.events());
      setVerdict(path, refusal.get());
      return;
    }
    AcceptedVersion version = staged.version();
    DuplicateDetector repeats = new DuplicateDetector(ledger, config, version);
    refusal =
        FixedNameRule.holdReason(earlier, version, config)
            .map(reason -> new Verdict(FileStatus.HELD, reason, null))
            .or(() -> repeats.refusal(version.contributions()));
    if (refusal.isPresent() && refusal.get().status() == FileStatus.HELD) {
      setVerdict(path, refusal.get());
      return;
    }
    Optional<Verdict> repeated = refusal;
    List<Event> drift = repeated.isEmpty() ? columns.adopt(reading) : List.of();
    refusal =
        keepOnly(path, FixedNameRule.kept(earlier, version, config), version).or(() -> repeated);
    if (refusal.isEmpty()) {
      accept(staged);
      edits.report(path, drift);
      repeats.replaced().forEach((other, in) -> supersede(other, in, path));
    }
    setVerdict(path, refusal.orElse(Verdict.LOADED));
    if (!earlier.isEmpty()) {
      ledger.waitingFor(path).stream()
          .filter(entry -> entry.status() == FileStatus.HELD)
          .forEach(this::retry);
    }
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

  /** Takes out the rows of a path's other versions, or says why that cannot be done. */
  private Optional<Verdict> keepOnly(
      String path, List<AcceptedVersion> kept, AcceptedVersion next) {
    FileEntry entry = ledger.entry(path).orElseThrow();
    if (kept.size() == entry.versions().size()) {
      return Optional.empty();
    }
    // Rows do not say which version they came from: all go, and the kept ones are staged again.
    edits.put(entry.withVersions(kept));
    Optional<Verdict> refusal = reload(path, null);
    if (refusal.isPresent()) {
      edits.put(entry);
    } else if (entry.versions().stream().noneMatch(old -> old.sha256().equals(next.sha256()))) {
      String message =
          "A new version replaces %s valid rows."
              .formatted(entry.rowsValid() - ledger.entry(path).orElseThrow().rowsValid());
      edits.report(path, List.of(new Event("file_replaced", null, null, message)));
    }
    return refusal;
  }

  private void accept(StagedRows staged) {
    String path = staged.reading().path();
    FileEntry entry = ledger.entry(path).orElseThrow();
    edits.put(
        entry.withVersions(
            Stream.concat(entry.versions().stream(), Stream.of(staged.version().stored()))
                .toList()));
    edits.stage(staged.version(), staged.bundle());
    edits.report(path, staged.reading().events());
  }

  private void supersede(String path, Set<String> inTables, String by) {
    FileEntry entry = ledger.entry(path).orElseThrow();
    FileEntry hidden =
        entry.withVersions(
            entry.versions().stream()
                .map(
                    version ->
                        version.mapContributions(
                            contribution ->
                                inTables.contains(contribution.table())
                                    ? contribution.hidden()
                                    : contribution))
                .toList());
    edits.put(hidden);
    if (hidden.shownVersions().isEmpty()) {
      setVerdict(path, new Verdict(FileStatus.SUPERSEDED, by + " has taken its place.", by));
    }
  }

  private Optional<Verdict> unloadable(StagedRows staged) {
    StagedVersion reading = staged.reading();
    return switch (reading.outcome()) {
      case FAILED -> Optional.of(new Verdict(FileStatus.FAILED, reading.reason(), null));
      case HELD -> Optional.of(new Verdict(FileStatus.HELD, reading.reason(), null));
      case LOADABLE ->
          columns.obstacle(reading).map(reason -> new Verdict(FileStatus.HELD, reason, null));
      case UNCHANGED -> throw new IllegalArgumentException("Unchanged bytes are not read");
    };
  }

  /** A new contract may bring a file into a table where it repeats another. */
  private Optional<Verdict> newlyRepeated(AcceptedVersion old, AcceptedVersion fresh) {
    List<TableContribution> unsettled =
        fresh.contributions().stream()
            .filter(contribution -> !RepeatPolicy.of(contribution.table(), config).overwrites())
            .filter(
                contribution ->
                    old.contribution(contribution.table())
                        .filter(was -> was.lost().isEmpty())
                        .isEmpty())
            .toList();
    DuplicateDetector repeats = new DuplicateDetector(ledger, config, fresh);
    return repeats
        .refusal(unsettled)
        .or(
            () ->
                repeats.replaced().keySet().stream()
                    .findFirst()
                    .map(
                        other ->
                            new Verdict(
                                FileStatus.HELD,
                                "It now repeats " + other + ". Retract one of them.",
                                other)));
  }

  StagedRows current(StagedRows staged) {
    long age = edits.now() - staged.bundle().startedAt();
    boolean holds =
        staged.reading().outcome() == StagedVersion.Outcome.FAILED
            || (age < STAGED_FILES_LAST.toMillis() && columns.agreesWith(staged.reading()));
    return holds ? staged : read(staged.reading().receipt());
  }

  private StagedRows read(FileVersion file) {
    Bundle bundle = loader.readArchived(config, tables, columns, List.of(file));
    use(bundle);
    return new StagedRows(bundle.readings().get(0), bundle);
  }
}
