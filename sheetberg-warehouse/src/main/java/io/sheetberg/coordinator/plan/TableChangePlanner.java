package io.sheetberg.coordinator.plan;

import com.google.common.collect.Sets;
import io.sheetberg.coordinator.plan.LedgerEdits.PathEdit;
import io.sheetberg.coordinator.schema.PendingSchemas;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.journal.TableChange.Addition;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.ledger.LedgerTable;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.TableContribution;
import io.sheetberg.load.Bundle;
import io.sheetberg.load.staging.Staging;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.flink.table.data.RowData;

/** Works out from a generation's edits to the ledger what each table loses and gains. */
public final class TableChangePlanner {
  private static final Set<String> AUDIT_TABLES =
      AuditTables.OF_A_FILE.stream().map(TableShape::table).collect(Collectors.toSet());

  private final LedgerEdits edits;
  private final TableCache tables;
  private final Set<String> retyped;
  private final Map<String, TableShape> shapes = new LinkedHashMap<>();
  private final Map<String, SelectionBuilder> removed = new TreeMap<>();
  private final Map<String, List<Addition>> added = new TreeMap<>();
  private final List<StagedFile> unused = new ArrayList<>();

  /** Gathers a {@link RowSelection}. */
  private static final class SelectionBuilder {
    final Set<String> files = new TreeSet<>();
    final Map<String, Set<String>> partitions = new TreeMap<>();
    List<String> partitionBy = List.of();

    void add(String path, TableContribution contribution, Set<String> keys) {
      if (!keys.isEmpty()) {
        partitions.computeIfAbsent(path, unused -> new TreeSet<>()).addAll(keys);
        partitionBy = contribution.partitionBy();
      }
    }

    RowSelection selection() {
      return new RowSelection(files, partitions, partitionBy);
    }
  }

  TableChangePlanner(
      LedgerEdits edits, TableCache tables, PendingSchemas columns, List<Bundle> bundles) {
    this.retyped = columns.retyped();
    this.edits = edits;
    this.tables = tables;
    shapes.putAll(columns.shapes());
    for (PathEdit edit : edits.all()) {
      if (edit.before != null) {
        remove(edit, edit.before, edits.after(edit));
      }
    }
    bundles.forEach(bundle -> bundle.files().forEach(file -> add(bundle, file)));
    write(AuditTables.EVENTS, edits.events());
    write(AuditTables.FILES, edits.all().stream().map(edits::after).map(LedgerTable::row).toList());
  }

  /** The changes, the ledger's last. */
  public List<TableChange> list(Set<String> replayed) {
    Set<String> rebuilt = Sets.union(replayed, retyped);
    for (String table : removed.keySet()) {
      if (AuditTables.isInternal(table)) {
        continue;
      }
      if (tables.table(table).isPresent()) {
        shapes.putIfAbsent(table, TableShape.unchanged(table));
      } else if (!tables.warehouse().metadataFiles(table).isEmpty()) {
        // `repair` would list the table again, with the rows that should have gone.
        throw new DamagedTableException(table, "has files in the ledger, but is gone");
      }
    }
    // A commit that only holds files needs none of these, so that it can tell of their damage too.
    if (tables.table(AuditTables.FILES.table()).isEmpty()
        || added.containsKey(AuditTables.SHEETS.table())
        || removed.containsKey(AuditTables.SHEETS.table())) {
      AuditTables.OF_A_FILE.forEach(audit -> shapes.put(audit.table(), audit));
    }
    shapes.put(AuditTables.EVENTS.table(), AuditTables.EVENTS);
    shapes.put(AuditTables.FILES.table(), AuditTables.FILES);
    List<TableChange> changes = new ArrayList<>();
    for (TableShape shape : shapes.values()) {
      String table = shape.table();
      if (removed.containsKey(table)
          || added.containsKey(table)
          || rebuilt.contains(table)
          || table.equals(AuditTables.FILES.table())
          || tables.table(table).filter(shape::isIn).isEmpty()) {
        changes.add(
            new TableChange(
                shape,
                rebuilt.contains(table),
                removed.getOrDefault(table, new SelectionBuilder()).selection(),
                added.getOrDefault(table, List.of())));
      }
    }
    return changes;
  }

  /** Staged files of which no row was accepted. */
  public List<StagedFile> unused() {
    return unused;
  }

  private void remove(PathEdit edit, FileEntry before, FileEntry after) {
    removed(AuditTables.FILES.table()).files.add(edit.path);
    for (AcceptedVersion version : before.shownVersions()) {
      if (edit.isCleared || after.shownVersions().isEmpty()) {
        removed(AuditTables.SHEETS.table()).files.add(edit.path);
        removeIf(version.skipped() > 0, AuditTables.SKIPPED.table(), edit);
        removeIf(version.comments() > 0, AuditTables.COMMENTS.table(), edit);
      }
      for (TableContribution contribution : version.contributions()) {
        Optional<TableContribution> now =
            after.version(version.sha256()).flatMap(v -> v.contribution(contribution.table()));
        if (!contribution.isShown()) {
          continue;
        }
        if (edit.isCleared
            || after.shownContributions().noneMatch(f -> f.table().equals(contribution.table()))) {
          removed(contribution.table()).files.add(edit.path);
          removeIf(contribution.invalid() > 0, contribution.table() + RecordTables.INVALID, edit);
          removeIf(contribution.raw(), contribution.table() + RecordTables.RAW, edit);
        } else if (now.isPresent() && !now.get().lost().equals(contribution.lost())) {
          removed(contribution.table()).add(edit.path, now.get(), now.get().lost());
        }
      }
    }
  }

  private void add(Bundle bundle, StagedFile file) {
    SelectionBuilder leftOut = new SelectionBuilder();
    for (String path : file.sources()) {
      PathEdit edit = edits.of(path);
      String sha256 = edit == null ? null : edit.staged.get(bundle);
      Optional<AcceptedVersion> version =
          edit == null || sha256 == null ? Optional.empty() : edits.after(edit).version(sha256);
      if (version.filter(accepted -> shows(accepted, file.table())).isEmpty()) {
        leftOut.files.add(path);
      } else {
        version
            .get()
            .contribution(file.table())
            .ifPresent(contribution -> leftOut.add(path, contribution, contribution.lost()));
      }
    }
    if (leftOut.files.size() == file.sources().size()) {
      unused.add(file);
    } else {
      added(file.table()).add(new Addition(file, leftOut.selection()));
    }
  }

  private static boolean shows(AcceptedVersion version, String table) {
    if (AUDIT_TABLES.contains(table)) {
      return version.isShown();
    }
    return version.contributions().stream()
        .filter(TableContribution::isShown)
        .map(TableContribution::table)
        .anyMatch(
            fed ->
                List.of(fed, fed + RecordTables.INVALID, fed + RecordTables.RAW).contains(table));
  }

  private void write(TableShape audit, List<RowData> rows) {
    if (!rows.isEmpty()) {
      for (StagedFile file : Staging.write(tables, audit, rows)) {
        added(audit.table()).add(new Addition(file, RowSelection.NONE));
      }
    }
  }

  private void removeIf(boolean hadRows, String table, PathEdit edit) {
    if (hadRows) {
      removed(table).files.add(edit.path);
    }
  }

  private SelectionBuilder removed(String table) {
    return removed.computeIfAbsent(table, name -> new SelectionBuilder());
  }

  private List<Addition> added(String table) {
    return added.computeIfAbsent(table, name -> new ArrayList<>());
  }
}
