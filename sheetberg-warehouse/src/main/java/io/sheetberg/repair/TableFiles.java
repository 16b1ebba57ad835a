package io.sheetberg.repair;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/** A table's data files: those that are there, and those that are gone or cut short. */
record TableFiles(Table table, List<FileScanTask> intact, List<DataFile> lost) {
  static TableFiles of(Warehouse warehouse, String name, Table table) {
    List<FileScanTask> tasks = TableRows.planWithSources(table, Expressions.alwaysTrue());
    List<DataFile> lost = DataFileChecks.lost(warehouse, name, tasks);
    Set<DataFile> gone = Set.copyOf(lost);
    return new TableFiles(
        table, tasks.stream().filter(task -> !gone.contains(task.file())).toList(), lost);
  }

  Set<String> lostLocations() {
    return lost.stream().map(DataFile::location).collect(Collectors.toSet());
  }

  boolean mayHaveLost(String source) {
    return lost.stream().anyMatch(file -> DataFileChecks.mayHold(table, file, source));
  }

  /**
   * The rows in its files; none if another engine has deleted some, which takes reading to count.
   */
  OptionalLong rows() {
    return intact.stream().allMatch(task -> task.deletes().isEmpty())
        ? OptionalLong.of(intact.stream().mapToLong(task -> task.file().recordCount()).sum())
        : OptionalLong.empty();
  }

  /** The source files that have rows in the intact data files. */
  Set<String> sources() {
    Set<String> sources = new TreeSet<>();
    Schema projection = table.schema().select(Lineage.FILE);
    for (FileScanTask task : intact) {
      TableRows.read(table, task, projection, row -> sources.add(String.valueOf(row.getString(0))));
    }
    return sources;
  }

  String describeLoss(String name) {
    return "Table %s has lost %s%s."
        .formatted(
            name,
            lost.get(0).location(),
            lost.size() == 1 ? "" : " and " + (lost.size() - 1) + " more data files");
  }
}
