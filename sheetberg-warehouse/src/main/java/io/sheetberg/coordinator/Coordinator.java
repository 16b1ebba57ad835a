package io.sheetberg.coordinator;

import io.sheetberg.archive.VersionTrail;
import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.plan.CommitPlanner;
import io.sheetberg.coordinator.plan.KeyedFeeds;
import io.sheetberg.coordinator.plan.LedgerEdits;
import io.sheetberg.coordinator.plan.StagedRows;
import io.sheetberg.coordinator.plan.TableChangePlanner;
import io.sheetberg.coordinator.schema.PendingSchemas;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.journal.RefusedChange;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.journal.UndoneCommit;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.ledger.FedTables;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.support.SetupException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Decides what enters the tables, and commits it, a generation at a time. Any number may work on
 * one warehouse: the {@link Journal} lets one of them have each generation, and the others decide
 * again. For one thread; after an exception, it must not be used again.
 */
public final class Coordinator implements AutoCloseable {
  private final Warehouse warehouse;
  private final ArchiveReads reads;
  private final Journal journal;
  private final VersionTrail trail;
  private final Ledger ledger = new Ledger();
  private final Set<String> changedTables = new HashSet<>();

  /**
   * One try at a generation.
   *
   * @param delivered the bundles that it decides
   * @param adjust has the last word on the tables' changes
   */
  public record Attempt(
      Set<String> rebuilt,
      List<Bundle> delivered,
      Consumer<CommitPlanner> decisions,
      UnaryOperator<List<TableChange>> adjust) {}

  public Coordinator(Warehouse warehouse, ArchiveReads reads) {
    this.warehouse = warehouse;
    this.reads = reads;
    this.trail = new VersionTrail(warehouse.store());
    this.journal = new Journal(warehouse);
  }

  /** The ledger as it is now, once any commit that a job left open is finished or undone. */
  public Ledger ledger() {
    journal.recover();
    return ledger.refresh(warehouse);
  }

  /**
   * Decides delivered files, in order, and returns the entries that changed. The files of a
   * generation that was undone go first. Files that a table refuses are held.
   *
   * @param notices events that belong to no file
   */
  public List<FileEntry> load(Config config, List<Bundle> bundles, List<Event> notices) {
    List<Bundle> all = new ArrayList<>(bundles);
    RefusedFiles refused = new RefusedFiles(warehouse, ledger);
    for (boolean isFirst = true; ; isFirst = false) {
      Optional<UndoneCommit> undone = UndoneCommit.read(warehouse, ledger().generation());
      all.addAll(0, Deliveries.of(undone).readUnlessIn(all, files -> readArchived(config, files)));
      List<Event> events = new ArrayList<>(notices);
      undone.map(UndoneCommit::event).ifPresent(events::add);
      List<Bundle> tried = refused.apply(all);
      Attempt attempt =
          new Attempt(
              Set.of(), tried, planner -> receive(planner, tried, events), changes -> changes);
      try {
        Optional<List<FileEntry>> changed = run(config, attempt, isFirst);
        if (changed.isPresent()) {
          return MasterChanges.follow(this, warehouse, config, changed.get());
        }
      } catch (RefusedChange refusal) {
        refused.learn(refusal, all);
      }
    }
  }

  /** Takes a file's rows out of every table, and returns the entries that changed. */
  public List<FileEntry> retract(Config config, String path) {
    return commit(config, Set.of(), planner -> planner.retract(path));
  }

  /** Records events that belong to no file. They are asked for again if another job gets ahead. */
  public void record(Config config, Supplier<List<Event>> events) {
    commit(config, Set.of(), planner -> events.get().forEach(e -> planner.edits().record(null, e)));
  }

  /** Replaces the events of a purged file and its other paths, which may quote cells, by one. */
  public List<FileEntry> forgetEvents(Config config, String purged, Set<String> paths) {
    Event note = new Event("file_purged", null, null, "Erased by `sheetberg retract --purge`.");
    UnaryOperator<TableChange> forget =
        change ->
            change.shape().equals(AuditTables.EVENTS) ? change.mending(Set.of(), paths) : change;
    return commit(
        config,
        new Attempt(
            Set.of(),
            List.of(),
            planner -> planner.edits().record(purged, note),
            changes -> changes.stream().map(forget).toList()));
  }

  /** The tables that have changed since this was last asked. */
  public Set<String> takeChangedTables() {
    Set<String> taken = Set.copyOf(changedTables);
    changedTables.clear();
    return taken;
  }

  @Override
  public void close() {
    journal.close();
    ledger.close();
  }

  public List<FileEntry> commit(
      Config config, Set<String> rebuilt, Consumer<CommitPlanner> decisions) {
    return commit(config, new Attempt(rebuilt, List.of(), decisions, changes -> changes));
  }

  /** Commits what a person has asked for, or says why a table refuses it. */
  public List<FileEntry> commit(Config config, Attempt attempt) {
    return MasterChanges.follow(this, warehouse, config, commitAlone(config, attempt));
  }

  /** As {@link #commit}, without judging again the records that refer to a changed table. */
  List<FileEntry> commitAlone(Config config, Attempt attempt) {
    for (boolean isFirst = true; ; isFirst = false) {
      if (!Deliveries.of(UndoneCommit.read(warehouse, ledger().generation())).files().isEmpty()) {
        load(config, List.of(), List.of());
      }
      try {
        Optional<List<FileEntry>> changed = run(config, attempt, isFirst);
        if (changed.isPresent()) {
          return changed.get();
        }
      } catch (RefusedChange refusal) {
        throw new SetupException(refusal.getMessage() + " This commit has changed nothing.");
      }
    }
  }

  /** Returns the entries that changed, or nothing if another job has taken the generation. */
  private Optional<List<FileEntry>> run(Config config, Attempt attempt, boolean isFirst) {
    TableCache tables = new TableCache(warehouse);
    Set<String> rebuilt = attempt.rebuilt();
    CommitPlanner planner = new CommitPlanner(config, ledger, tables, reads, rebuilt);
    LedgerEdits edits = planner.edits();
    boolean isCommitted = false;
    try {
      attempt.decisions().accept(planner);
      TableChangePlanner changes = planner.finish();
      boolean isEmpty = edits.all().isEmpty() && edits.events().isEmpty() && rebuilt.isEmpty();
      KeyedFeeds keyed = new KeyedFeeds(config, ledger, edits, tables);
      if (!isEmpty) {
        List<TableChange> list = keyed.derive(attempt.adjust().apply(changes.list(rebuilt)));
        list.forEach(change -> requireNotLost(change.shape().table(), tables, edits));
        edits.all().forEach(edit -> trail.note(edit.before, edits.after(edit)));
        if (!journal.commit(edits.generation(), list, Deliveries.of(attempt.delivered()).json())) {
          return Optional.empty();
        }
        ledger.advance();
        list.forEach(change -> changedTables.add(change.shape().table()));
      }
      isCommitted = true;
      // Another job may have carried out an earlier attempt, whose files are then in the tables.
      if (isFirst) {
        warehouse.discard(changes.unused());
        warehouse.discard(keyed.consumed());
      }
      return Optional.of(edits.all().stream().map(edits::after).toList());
    } catch (DamagedTableException damage) {
      throw RefusedChange.of(damage);
    } finally {
      if (!isCommitted) {
        edits.undo();
      }
    }
  }

  private static void receive(CommitPlanner planner, List<Bundle> bundles, List<Event> notices) {
    notices.forEach(notice -> planner.edits().record(null, notice));
    for (Bundle bundle : bundles) {
      planner.use(bundle);
      for (StagedVersion reading : bundle.readings()) {
        planner.receive(new StagedRows(reading, bundle));
      }
    }
  }

  private List<Bundle> readArchived(Config config, List<FileVersion> files) {
    TableCache tables = new TableCache(warehouse);
    return reads.readAll(config, tables, new PendingSchemas(config, tables, Set.of()), files);
  }

  /** Made afresh, a dropped table would have only the new rows and look whole. */
  private void requireNotLost(String table, TableCache tables, LedgerEdits edits) {
    if (tables.table(table).isEmpty()
        && ledger
            .contributingTo(table)
            .anyMatch(
                entry -> edits.of(entry.path()) == null && FedTables.of(entry).contains(table))) {
      throw new DamagedTableException(table, "has files in the ledger, but is gone");
    }
  }
}
