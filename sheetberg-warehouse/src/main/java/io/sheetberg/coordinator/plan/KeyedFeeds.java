package io.sheetberg.coordinator.plan;

import io.sheetberg.contract.Config;
import io.sheetberg.keyed.FeedVersion;
import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.digest.SheetFingerprint;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.values.Period;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Hands a generation's changes of keyed tables to {@link KeyedTables}, with what it must know. */
public final class KeyedFeeds implements KeyedTables.Feeds {
  private final Config config;
  private final Ledger ledger;
  private final LedgerEdits edits;
  private final TableCache tables;
  private final List<StagedFile> consumed = new ArrayList<>();
  private final Map<List<String>, String> versions = new HashMap<>();

  public KeyedFeeds(Config config, Ledger ledger, LedgerEdits edits, TableCache tables) {
    this.config = config;
    this.ledger = ledger;
    this.edits = edits;
    this.tables = tables;
  }

  /** The changes to commit in place of these. The last stays last. */
  public List<TableChange> derive(List<TableChange> planned) {
    Map<String, TableChange> byTable = new LinkedHashMap<>();
    // A file without records changes no rows by itself, but under overwrite it ends every key.
    edits.all().stream()
        .filter(edit -> !edit.staged.isEmpty())
        .flatMap(edit -> edits.after(edit).shownContributions())
        .map(TableContribution::table)
        .filter(table -> KeyedTables.isConcerned(table, config, tables))
        .forEach(table -> byTable.put(table, TableChange.none(TableShape.unchanged(table))));
    planned.forEach(change -> byTable.put(change.shape().table(), change));
    List<TableChange> changes = new ArrayList<>();
    for (TableChange change : byTable.values()) {
      KeyedTables.requireNoHistory(change.shape().table(), config, tables);
      if (KeyedTables.isConcerned(change.shape().table(), config, tables)) {
        changes.addAll(KeyedTables.derive(change, config, tables, this));
        change.added().forEach(addition -> consumed.add(addition.file()));
      } else {
        changes.add(change);
      }
    }
    return changes;
  }

  /** The staged files whose rows were copied, so that no table takes them. */
  public List<StagedFile> consumed() {
    return consumed;
  }

  @Override
  public List<FeedVersion> versions(String table) {
    List<FeedVersion> found = new ArrayList<>();
    for (FileEntry entry : ledger.contributingTo(table).toList()) {
      for (AcceptedVersion version : entry.versions()) {
        boolean isNew = edits.isStaged(entry.path(), version);
        version
            .contribution(table)
            .filter(TableContribution::isShown)
            .ifPresent(shown -> found.add(new FeedVersion(version.file(), periods(shown), isNew)));
      }
    }
    return found;
  }

  @Override
  public String sha256(StagedFile file, String path) {
    return versions.computeIfAbsent(
        List.of(file.location(), path),
        unused ->
            Objects.requireNonNull(edits.of(path)).staged.entrySet().stream()
                .filter(staged -> staged.getKey().files().contains(file))
                .findFirst()
                .orElseThrow()
                .getValue());
  }

  private static Set<Optional<Period>> periods(TableContribution contribution) {
    return contribution.sheets().stream().map(SheetFingerprint::span).collect(Collectors.toSet());
  }
}
