package io.sheetberg.lake.journal;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.RowCopier;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.support.SetupException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.expressions.Expressions;

/**
 * Makes one {@link TableChange} in one Iceberg commit.
 *
 * <p>The table records the generation of its last change. The check of that generation, the search
 * for the rows to remove and the commit all rest on one state of the table (see {@link
 * GuardedTransaction}), so a change is made once, a stale writer changes nothing, and another
 * engine's compaction or delete in between only costs another attempt.
 */
final class TableCommit {
  private static final String GENERATION = "sheetberg.generation";

  private final TableChange change;
  private final Table table;
  private final List<DataFile> added = new ArrayList<>();
  private final List<DataFile> removed = new ArrayList<>();
  private final List<StagedFile> copied = new ArrayList<>();

  private TableCommit(TableChange change, Table table) {
    this.change = change;
    this.table = table;
  }

  static long generation(Table table) {
    return Long.parseLong(table.properties().getOrDefault(GENERATION, "0"));
  }

  /** One attempt, which does nothing if the table has reached the generation already. */
  static void attempt(Warehouse warehouse, TableChange change, long generation) {
    Optional<Table> existing = warehouse.table(change.shape().table());
    GuardedTransaction transaction =
        existing
            .map(GuardedTransaction::of)
            .orElseGet(() -> GuardedTransaction.creating(warehouse, change.shape()));
    if (generation(transaction.table()) >= generation) {
      return;
    }
    TableCommit commit = new TableCommit(change, transaction.table());
    commit.prepare(existing);
    transaction.table().updateProperties().set(GENERATION, Long.toString(generation)).commit();
    transaction.commit();
    commit.copied.forEach(file -> warehouse.files().deleteFile(file.location()));
  }

  private void prepare(Optional<Table> before) {
    before.ifPresent(this::evolve);
    RowCopier copier = new RowCopier(table);
    before.ifPresent(existing -> remove(existing, copier));
    for (TableChange.Addition addition : change.added()) {
      StagedFile file = addition.file();
      if (file.suits(table) && Collections.disjoint(file.sources(), addition.leftOut().sources())) {
        added.add(file.dataFile(table.spec()));
      } else {
        copier.copy(file, addition.leftOut());
        copied.add(file);
      }
    }
    added.addAll(copier.finish());
    // Always add a snapshot, even an empty one: a REST catalog refuses a stale commit only then.
    OverwriteFiles overwrite = table.newOverwrite();
    removed.forEach(overwrite::deleteFile);
    added.forEach(overwrite::addFile);
    overwrite.commit();
  }

  private void evolve(Table existing) {
    TableShape shape = change.shape();
    Schema evolved = shape.evolve(existing).apply();
    if (!change.rebuild()
        && !evolved.idToName().keySet().containsAll(table.schema().idToName().keySet())) {
      throw new SetupException(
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
    if (change.rebuild()) {
      TableRows.plan(existing, Expressions.alwaysTrue()).forEach(task -> removed.add(task.file()));
    } else if (!selection.sources().isEmpty()) {
      for (FileScanTask task :
          TableRows.plan(existing, Expressions.in(Lineage.FILE, selection.sources()))) {
        long[] goingAndStaying = count(existing, task, selection);
        if (goingAndStaying[0] > 0) {
          removed.add(task.file());
          if (goingAndStaying[1] > 0) {
            copier.copy(task, selection);
          }
        }
      }
    }
  }

  private static long[] count(Table existing, FileScanTask task, RowSelection selection) {
    List<String> columns = new ArrayList<>(selection.partitionBy());
    columns.add(Lineage.FILE);
    Schema projection = existing.schema().select(columns);
    Predicate<RowData> goes = selection.matcher(projection);
    long[] counts = new long[2];
    TableRows.read(existing, task, projection, row -> counts[goes.test(row) ? 0 : 1]++);
    return counts;
  }
}
