package io.sheetberg.lake.journal;

import com.google.common.collect.Sets;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.lake.rows.KeySelection;
import io.sheetberg.lake.rows.RowCopier;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateProperties;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.util.Tasks;
import org.apache.iceberg.util.ThreadPools;

/**
 * Makes one {@link TableChange} in one Iceberg commit. Preparing it does all the reading and
 * writing of files and changes nothing, so it shows beforehand whether the change can be made.
 *
 * <p>The table records the generation of its last change. The check of that generation, the search
 * for the rows to remove and the commit all rest on one state of the table (see {@link
 * GuardedTransaction}), so a change is made once, a stale writer changes nothing, and another
 * engine's compaction or delete in between only costs another attempt.
 *
 * <p>Rows that go, and the rows that replace them, are in an {@code overwrite} snapshot. Rows of
 * source files that are new to the table are in an {@code append} snapshot after it, as streaming
 * readers see no other kind.
 */
final class TableCommit {
  private final Warehouse warehouse;
  private final TableChange change;
  private final GuardedTransaction transaction;
  private final Table table;
  private final List<DataFile> removed = new ArrayList<>();
  private final List<DataFile> replacements = new ArrayList<>();
  private final List<DataFile> appended = new ArrayList<>();
  private final List<StagedFile> copied = new ArrayList<>();

  private TableCommit(Warehouse warehouse, TableChange change, GuardedTransaction transaction) {
    this.warehouse = warehouse;
    this.change = change;
    this.transaction = transaction;
    this.table = transaction.table();
  }

  /** Prepares one attempt; none if the table has had the generation already. */
  static Optional<TableCommit> prepare(
      Warehouse warehouse, Optional<Table> existing, TableChange change, long generation) {
    GuardedTransaction transaction = GuardedTransaction.of(warehouse, existing, change.shape());
    if (Generations.isClosed(transaction.table(), generation)) {
      return Optional.empty();
    }
    TableCommit commit = new TableCommit(warehouse, change, transaction);
    String before = TableUndo.describe(transaction.table());
    commit.requireStagedFiles();
    commit.prepare(existing);
    transaction
        .table()
        .updateProperties()
        .set(Generations.REACHED, Long.toString(generation))
        .set(TableUndo.BEFORE, before)
        .commit();
    return Optional.of(commit);
  }

  void commit() {
    transaction.commit();
    warehouse.discard(copied);
  }

  private void requireStagedFiles() {
    Tasks.foreach(change.added())
        .executeWith(ThreadPools.getWorkerPool())
        .stopOnFailure()
        .run(
            addition -> {
              if (!DataFileChecks.isIntact(warehouse.files(), addition.file().asWritten())) {
                throw RefusedChange.lostStagedFile(addition.file());
              }
            });
  }

  private void prepare(Optional<Table> before) {
    if (change.rebuild()) {
      before.ifPresent(this::empty);
    }
    before.ifPresent(this::evolve);
    RowCopier replacing = new RowCopier(table);
    RowCopier appending = new RowCopier(table);
    if (!change.rebuild()) {
      before.ifPresent(existing -> remove(existing, replacing));
    }
    KeyedUpdate keyed = change.keyed();
    boolean replacesKeys = keyed != null && update(keyed, before, replacing);
    Set<String> corrected = replacesKeys ? addedSources() : change.removed().sources();
    change.added().forEach(addition -> add(addition, corrected, replacing, appending));
    replacements.addAll(replacing.finish());
    appended.addAll(appending.finish());

    boolean overwrites = !removed.isEmpty() || !replacements.isEmpty();
    if (overwrites) {
      OverwriteFiles overwrite = table.newOverwrite();
      removed.forEach(overwrite::deleteFile);
      replacements.forEach(overwrite::addFile);
      overwrite.commit();
    }
    // Always add a snapshot, even an empty one: a REST catalog refuses a stale commit only then.
    if (!overwrites || !appended.isEmpty()) {
      AppendFiles append = table.newAppend();
      appended.forEach(append::appendFile);
      append.commit();
    }
  }

  /** Returns whether any rows go for their keys. */
  private boolean update(KeyedUpdate keyed, Optional<Table> before, RowCopier copier) {
    UpdateProperties properties = table.updateProperties();
    keyed.properties().forEach(properties::set);
    properties.commit();
    KeySelection keys = keyed.replaced();
    List<FileScanTask> files = keys == null ? List.of() : before.map(keys::files).orElse(List.of());
    for (FileScanTask task : files) {
      removed.add(task.file());
      copier.copy(task, Objects.requireNonNull(keys));
    }
    return !files.isEmpty();
  }

  private Set<String> addedSources() {
    return change.added().stream()
        .flatMap(addition -> addition.file().sources().stream())
        .collect(Collectors.toSet());
  }

  private void add(
      TableChange.Addition addition,
      Set<String> corrected,
      RowCopier replacing,
      RowCopier appending) {
    StagedFile file = addition.file();
    Set<String> old =
        change.rebuild() ? file.sources() : Sets.intersection(file.sources(), corrected);
    Set<String> fresh = Sets.difference(file.sources(), old);
    if (file.suits(table)
        && Collections.disjoint(file.sources(), addition.leftOut().sources())
        && (old.isEmpty() || fresh.isEmpty())) {
      (old.isEmpty() ? appended : replacements).add(file.dataFile(table.spec()));
      return;
    }
    if (!old.isEmpty()) {
      replacing.copy(file, addition.leftOut().plus(fresh));
    }
    // The job's own rows, such as events, name no source.
    if (old.isEmpty() || !fresh.isEmpty()) {
      appending.copy(file, addition.leftOut().plus(old));
    }
    copied.add(file);
  }

  /** A partition column can change its type only once it has no rows and no partitions. */
  private void empty(Table existing) {
    Schema evolved = change.shape().evolve(existing).apply();
    List<PartitionField> retyped =
        table.spec().fields().stream()
            .filter(field -> evolved.findField(field.sourceId()) == null)
            .toList();
    if (retyped.isEmpty()) {
      TableRows.plan(existing).forEach(task -> removed.add(task.file()));
    } else {
      table.newDelete().deleteFromRowFilter(Expressions.alwaysTrue()).commit();
      UpdatePartitionSpec spec = table.updateSpec();
      retyped.forEach(field -> spec.removeField(field.name()));
      spec.commit();
    }
  }

  private void evolve(Table existing) {
    TableShape shape = change.shape();
    Schema evolved = shape.evolve(existing).apply();
    if (!change.rebuild()
        && !evolved.idToName().keySet().containsAll(table.schema().idToName().keySet())) {
      throw RefusedChange.because(
          shape.table(),
          "Another engine has added a column to %s that a commit in progress needs with another type. Drop or rename that column."
              .formatted(shape.table()));
    }
    if (!evolved.sameSchema(table.schema())) {
      shape.evolve(table).commit();
    }
    List<String> present = table.spec().fields().stream().map(PartitionField::name).toList();
    if (!shape.partitionBy().isEmpty()
        && !Set.copyOf(present).equals(Set.copyOf(shape.partitionBy()))) {
      UpdatePartitionSpec spec = table.updateSpec();
      present.stream()
          .filter(name -> !shape.partitionBy().contains(name))
          .forEach(spec::removeField);
      shape.partitionBy().stream().filter(name -> !present.contains(name)).forEach(spec::addField);
      spec.commit();
    }
  }

  /** Iceberg's delete-by-filter refuses a data file that mixes sources, so those are rewritten. */
  private void remove(Table existing, RowCopier copier) {
    RowSelection selection = change.removed();
    if (selection.sources().isEmpty() && change.lostFiles().isEmpty()) {
      return;
    }
    Expression filter =
        change.lostFiles().isEmpty()
            ? DataFileChecks.fromSources(selection.sources())
            : Expressions.alwaysTrue();
    for (FileScanTask task : TableRows.planWithSources(existing, filter)) {
      DataFile file = task.file();
      if (change.lostFiles().contains(file.location())
          || DataFileChecks.onlySource(existing, file)
              .filter(selection.files()::contains)
              .isPresent()) {
        removed.add(file);
        continue;
      }
      long[] goingAndStaying = count(existing, task, selection);
      if (goingAndStaying[0] > 0) {
        removed.add(file);
        if (goingAndStaying[1] > 0) {
          copier.copy(task, selection);
        }
      }
    }
  }

  private long[] count(Table existing, FileScanTask task, RowSelection selection) {
    List<String> columns = new ArrayList<>(selection.partitionBy());
    columns.add(Lineage.FILE);
    Schema projection = existing.schema().select(columns);
    Predicate<RowData> goes = selection.matcher(projection);
    long[] counts = new long[2];
    TableRows.read(existing, task, projection, row -> counts[goes.test(row) ? 0 : 1]++);
    return counts;
  }
}
