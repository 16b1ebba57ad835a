package io.sheetberg.coordinator;

import io.sheetberg.conform.result.Event;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.ledger.FileEntry;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.Loader;
import io.sheetberg.load.StagedVersion;
import io.sheetberg.load.TableCache;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Decides what enters the tables, and commits it, a generation at a time. Any number may work on
 * one warehouse: the {@link Journal} lets one of them have each generation, and the others decide
 * again. For one thread; after an exception, it must not be used again.
 */
public final class Coordinator implements AutoCloseable {
  private final Warehouse warehouse;
  private final Loader loader;
  private final Journal journal;
  private final Ledger ledger = new Ledger();
  private final Set<String> changedTables = new HashSet<>();

  public Coordinator(Warehouse warehouse, Loader loader) {
    this.warehouse = warehouse;
    this.loader = loader;
    this.journal = new Journal(warehouse);
  }

  /** The ledger as it is now, once any commit that a job left unfinished is finished. */
  public Ledger ledger() {
    journal.recover();
    return ledger.refresh(warehouse);
  }

  /**
   * Decides delivered files, in order, and returns the entries that changed.
   *
   * @param notices events that belong to no file
   */
  public List<FileEntry> load(Config config, List<Bundle> bundles, List<Event> notices) {
    return commit(
        config,
        Set.of(),
        planner -> {
          notices.forEach(notice -> planner.edits().record(null, notice));
          for (Bundle bundle : bundles) {
            planner.use(bundle);
            for (StagedVersion reading : bundle.readings()) {
              planner.receive(new CommitPlanner.StagedRows(reading, bundle));
            }
          }
        });
  }

  /** Takes a file's rows out of every table, and returns the entries that changed. */
  public List<FileEntry> retract(Config config, String path) {
    return commit(config, Set.of(), planner -> planner.retract(path));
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

  List<FileEntry> commit(Config config, Set<String> rebuilt, Consumer<CommitPlanner> decisions) {
    for (int attempt = 0; ; attempt++) {
      TableCache tables = new TableCache(warehouse);
      CommitPlanner planner = new CommitPlanner(config, ledger(), tables, loader, rebuilt);
      decisions.accept(planner);
      TableChangePlanner changes = planner.finish();
      LedgerEdits edits = planner.edits();
      boolean isEmpty = edits.all().isEmpty() && edits.events().isEmpty() && rebuilt.isEmpty();
      List<TableChange> list = isEmpty ? List.of() : changes.list(rebuilt);
      if (isEmpty || journal.commit(edits.generation(), list)) {
        if (!isEmpty) {
          ledger.advance();
          list.forEach(change -> changedTables.add(change.shape().table()));
        }
        // Another job may have carried out an earlier attempt, whose files are then in the tables.
        if (attempt == 0) {
          warehouse.discard(changes.unused());
        }
        return edits.all().stream().map(edits::after).toList();
      }
      edits.undo();
    }
  }
}
