package io.sheetberg.coordinator.plan;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.rules.FeedJudge;
import io.sheetberg.coordinator.rules.FixedNameRule;
import io.sheetberg.coordinator.rules.MoveRule;
import io.sheetberg.coordinator.schema.PendingSchemas;
import io.sheetberg.feed.FeedComparer;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileEntry.Arrival;
import io.sheetberg.ledger.entry.FileEntry.Verdict;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.ledger.entry.Placement;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.StagedVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The decisions of one generation: which versions load, and what becomes of the others. It edits
 * the ledger in memory only. What a worker staged is used if its column types still hold, and
 * otherwise the file is read again from the archive, so the result is that of reading the files one
 * by one, in order. After each, {@link DependentVerdicts} follows up what it means for others.
 */
public final class CommitPlanner {
  private static final Verdict RETRACTED =
      new Verdict(FileStatus.RETRACTED, "Its rows were taken out by `sheetberg retract`.", null);

  /** Should files ever unsettle each other in a circle, one is held, and the stream goes on. */
  private static final int MOST_RELOADS = 20;

  private static final Verdict UNSETTLED =
      new Verdict(
          FileStatus.HELD,
          "Sheetberg cannot settle which of its records other files have too. Give its table a contract with a `key` and `mode: upsert`, or with `revisions: append`.",
          null);

  private final Config config;
  private final Ledger ledger;
  private final TableCache tables;
  private final PendingSchemas columns;
  private final LedgerEdits edits;
  private final EntryWriter entries;
  private final ArchiveReader archive;
  private final FeedComparer comparer;
  private final MoveRule moves;
  private final ContainerRule containers;
  private final DependentVerdicts dependents;

  public CommitPlanner(
      Config config, Ledger ledger, TableCache tables, ArchiveReads reads, Set<String> rebuilt) {
    this.config = config;
    this.ledger = ledger;
    this.tables = tables;
    this.columns = new PendingSchemas(config, tables, rebuilt);
    this.edits = new LedgerEdits(ledger);
    this.entries = new EntryWriter(config, ledger, edits);
    this.archive = new ArchiveReader(config, tables, reads, columns);
    this.comparer = new FeedComparer(ledger, archive);
    this.moves = new MoveRule(config, ledger, tables.warehouse());
    this.containers = new ContainerRule(ledger, entries, edits);
    this.dependents =
        new DependentVerdicts(ledger, entries, new OverlapResolver(config, comparer, edits));
  }

  public LedgerEdits edits() {
    return edits;
  }

  /** Makes a bundle's data files available to the versions that are accepted from it. */
  public void use(Bundle bundle) {
    archive.use(bundle);
  }

  /** Decides a delivered file, unless its path was decided since it was handed out. */
  public void receive(StagedRows staged) {
    StagedVersion reading = staged.reading();
    Optional<FileEntry> known = ledger.entry(reading.path());
    if (reading.basedOn() != known.map(entry -> entry.latest().generation()).orElse(0L)) {
      return;
    }
    if (reading.outcome() == StagedVersion.Outcome.UNCHANGED) {
      FileEntry entry = known.orElseThrow();
      Arrival before = entry.latest();
      FileVersion file = reading.file().with(before.file().placement());
      Arrival again = new Arrival(file, before.config(), before.decidedAt(), edits.generation());
      edits.put(new FileEntry(again, entry.verdict(), entry.versions(), entry.reportedEvents(), 0));
      return;
    }
    decide(staged);
    dependents.redraw(this::retry);
  }

  /** Decides a version that has arrived, which may have moved here from another path. */
  void decide(StagedRows staged) {
    StagedVersion reading = staged.reading();
    Optional<FileEntry> origin =
        staged.isContainer() ? Optional.empty() : moves.origin(reading.file());
    FileVersion routed = moves.route(reading.file(), origin);
    StagedRows current;
    if (routed.equals(reading.file()) || staged.isContainer()) {
      current = archive.current(staged);
    } else if (reading.isRead() || reading.isRefusedForItsBytes()) {
      // The contracts of its former path may have the password or the encoding that it needs.
      current = archive.read(routed);
    } else {
      // A version without rows still passes the route on to the next.
      current = new StagedRows(reading.withFile(routed), staged.bundle());
    }
    origin.ifPresentOrElse(from -> move(from, current), () -> judge(current, false));
  }

  /** Decides a path's latest version again, from the archive. */
  public void retry(FileEntry entry) {
    judge(archive.read(moves.route(entry.latest().file(), Optional.empty())), false);
    entries.backdateArrival(entry.path(), entry.latest().generation());
  }

  public void retract(String path) {
    entries.retract(path, RETRACTED);
    containers.takeOut(path, Set.of(), RETRACTED);
  }

  /**
   * Stages a path's accepted versions afresh, under today's configuration.
   *
   * @param ready one of them that is staged already
   * @return why it cannot; its rows then stay as they are
   */
  public Optional<Verdict> reload(String path, @Nullable StagedRows ready) {
    return restage(path, entries.entry(path).versions(), ready);
  }

  /** Takes all of a path's rows out of every table. */
  public void removeRows(String path) {
    entries.removeRows(path);
  }

  /** Gives a path's latest version a verdict, with its event. */
  public void setVerdict(String path, Verdict verdict) {
    entries.setVerdict(path, verdict);
  }

  /** Follows every change through to other files, and returns what each table must do. */
  public TableChangePlanner finish() {
    Multiset<String> reloads = HashMultiset.create();
    do {
      dependents.redraw(this::retry);
      List<String> outdated = dependents.takeOutdated();
      archive.readAhead(
          outdated.stream()
              .map(path -> moves.underTodaysContracts(entries.entry(path).versions().get(0).file()))
              .toList());
      for (String path : outdated) {
        if (reloads.add(path, 1) < MOST_RELOADS) {
          reload(path, null).ifPresent(refusal -> entries.setVerdict(path, refusal));
        } else {
          entries.removeRows(path);
          entries.setVerdict(path, UNSETTLED);
        }
      }
      OverwriteResolver.resolveAll(config, ledger, edits, tables, this::restore);
    } while (entries.hasChanged());
    return new TableChangePlanner(edits, tables, columns, archive.bundles());
  }

  /** Reloads a file that has won a partition back, or says that it cannot. */
  private boolean restore(String path) {
    Optional<Verdict> refusal = reload(path, null);
    if (refusal.isPresent() || entries.entry(path).status() == FileStatus.SUPERSEDED) {
      entries.setVerdict(path, refusal.orElse(Verdict.LOADED));
    }
    return refusal.isEmpty();
  }

  /** Takes a version from the path that it has left, and decides it at its new one. */
  private void move(FileEntry origin, StagedRows staged) {
    FileVersion file = staged.reading().file();
    List<AcceptedVersion> others =
        origin.versions().stream().filter(its -> !its.sha256().equals(file.sha256())).toList();
    boolean hadRows = others.size() < origin.versions().size();
    if (hadRows
        && (unloadable(staged).isPresent() || restage(origin.path(), others, null).isPresent())) {
      judge(staged, false);
      return;
    }
    if (!Objects.equals(origin.latest().file().sha256(), file.sha256())) {
      dependents.decideAgain(origin.path());
    } else if (others.isEmpty()) {
      Verdict moved = new Verdict(FileStatus.MOVED, "It has moved to " + file.path() + ".", null);
      entries.setVerdict(origin.latest().file().unlisted(), moved);
    } else {
      entries.setVerdict(others.get(others.size() - 1).file().unlisted(), Verdict.LOADED);
    }
    if (origin.verdict().equals(RETRACTED) && ledger.entry(file.path()).isEmpty()) {
      entries.recordArrival(file);
      entries.setVerdict(file.path(), RETRACTED);
    } else {
      judge(staged, hadRows && MoveRule.keepsItsPlace(origin, staged.version()));
    }
  }

  /**
   * @param isJudged whether the feed has taken these records already, under another path
   */
  private void judge(StagedRows staged, boolean isJudged) {
    if (staged.isContainer()) {
      containers.decide(staged, this::decide);
    } else {
      new GuessedTypes(config, ledger, columns, archive)
          .offer(staged, read -> admit(read, isJudged));
    }
  }

  /** Gives a version its verdict, and says whether it loads. */
  private boolean admit(StagedRows staged, boolean isJudged) {
    StagedVersion reading = staged.reading();
    String path = reading.path();
    entries.recordArrival(reading.file());
    Optional<Verdict> refusal = unloadable(staged);
    if (refusal.isPresent()) {
      edits.report(path, reading.events());
      entries.setVerdict(path, refusal.get());
      return false;
    }
    AcceptedVersion version = staged.version();
    List<AcceptedVersion> earlier =
        entries.entry(path).versions().stream().filter(old -> !moves.isKeptElsewhere(old)).toList();
    FixedNameRule fixedName = new FixedNameRule(earlier, version, config);
    FeedJudge judge = new FeedJudge(ledger, config, comparer, version);
    refusal =
        fixedName
            .hold()
            .or(() -> holdByTitles(earlier, version))
            .or(() -> judge.refusal(isJudged ? List.of() : version.contributions()));
    if (refusal.isPresent() && refusal.get().status() == FileStatus.HELD) {
      entries.setVerdict(path, refusal.get());
      return false;
    }
    Optional<Verdict> repeated = refusal;
    List<Event> drift = repeated.isEmpty() ? columns.adopt(reading) : List.of();
    refusal = keepOnly(path, fixedName.kept(), version).or(() -> repeated);
    if (refusal.isEmpty()) {
      entries.accept(staged);
      edits.report(path, drift);
      judge.replaced().forEach((other, in) -> entries.supersede(other, in, path));
      judge.contradicted().forEach(dependents::review);
    }
    entries.setVerdict(path, refusal.orElse(Verdict.LOADED));
    return refusal.isEmpty();
  }

  /** A table of release 0.1 has no periods from titles, but they still tell months apart. */
  private Optional<Verdict> holdByTitles(List<AcceptedVersion> earlier, AcceptedVersion next) {
    if (earlier.isEmpty()
        || next.contributions().stream().noneMatch(its -> columns.ignoresTitles(its.table()))) {
      return Optional.empty();
    }
    UnaryOperator<AcceptedVersion> titled =
        version -> archive.digest(version, Placement.Projection.WITH_TITLES).orElse(version);
    return new FixedNameRule(earlier.stream().map(titled).toList(), titled.apply(next), config)
        .hold();
  }

  /** Takes out the rows of a path's other versions, or says why that cannot be done. */
  private Optional<Verdict> keepOnly(
      String path, List<AcceptedVersion> kept, AcceptedVersion next) {
    FileEntry entry = entries.entry(path);
    if (kept.size() == entry.versions().size()) {
      return Optional.empty();
    }
    // Rows do not say which version they came from: all go, and the kept ones are staged again.
    Optional<Verdict> refusal = restage(path, kept, null);
    if (refusal.isEmpty() && entry.version(next.sha256()).isEmpty()) {
      String message =
          "A new version replaces %s valid rows."
              .formatted(entry.rowsValid() - entries.entry(path).rowsValid());
      edits.report(path, List.of(new Event("file_replaced", null, null, message)));
    }
    return refusal;
  }

  /** Makes some of a path's versions its only ones, read afresh, or says why it cannot. */
  private Optional<Verdict> restage(
      String path, List<AcceptedVersion> versions, @Nullable StagedRows ready) {
    List<StagedRows> fresh = new ArrayList<>();
    List<Event> events = new ArrayList<>();
    for (AcceptedVersion old : versions) {
      FileVersion file = moves.underTodaysContracts(old.file());
      boolean isReady = ready != null && ready.reading().file().equals(file);
      StagedRows staged =
          isReady ? archive.current(Objects.requireNonNull(ready)) : archive.read(file);
      if (staged.isContainer()) {
        // Release 0.1 read an e-mail as text.
        judge(staged, false);
        return Optional.empty();
      }
      Optional<Verdict> refusal =
          unloadable(staged)
              .or(
                  () ->
                      new FeedJudge(ledger, config, comparer, staged.version()).refusalSince(old));
      if (refusal.isPresent()) {
        return refusal;
      }
      events.addAll(columns.adopt(staged.reading()));
      fresh.add(staged);
    }
    entries.removeRows(path);
    fresh.forEach(entries::accept);
    edits.report(path, events);
    return Optional.empty();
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
}
