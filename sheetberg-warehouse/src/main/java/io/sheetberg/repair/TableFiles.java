package io.sheetberg.repair;

import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.support.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/** A table's data files: those that are there, and those that are gone or cut short. */
record TableFiles(Table table, List<FileScanTask> intact, List<DataFile> lost) {
  static TableFiles of(Table table) {
    List<FileScanTask> tasks = TableRows.planWithSources(table, Expressions.alwaysTrue());
    ExecutorService threads = Threads.pool("check", 16);
    try {
      List<Boolean> areIntact =
          Threads.map(threads, tasks, task -> DataFileChecks.isIntact(table.io(), task.file()));
      List<FileScanTask> intact = new ArrayList<>();
      List<DataFile> lost = new ArrayList<>();
      for (int index = 0; index < tasks.size(); index++) {
        if (areIntact.get(index)) {
          intact.add(tasks.get(index));
        } else {
          lost.add(tasks.get(index).file());
        }
      }
      return new TableFiles(table, intact, lost);
    } finally {
      Threads.stop(threads);
    }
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
