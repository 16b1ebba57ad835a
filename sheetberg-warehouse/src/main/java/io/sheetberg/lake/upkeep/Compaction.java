package io.sheetberg.lake.upkeep;

import io.sheetberg.lake.rows.RowCopier;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.TableDefaults;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.PropertyUtil;

/**
 * Merges a partition's small data files once there are enough of about one size. Sizes go in steps
 * of 16, and a merge gives a file of the next step, so a row is copied only a few times however
 * long the table grows.
 */
final class Compaction {
  private static final int ENOUGH_FILES = 16;
  private static final long SMALLEST_SIZE = 64 << 10;

  /** Larger files are left as they are: a correction rewrites every file that has its rows. */
  private static final long LARGE_ENOUGH = 4 << 20;

  private static final long MOST_BYTES_MERGED = 32 << 20;

  private Compaction() {}

  static void run(Table table) {
    long fileRows =
        PropertyUtil.propertyAsLong(table.properties(), TableDefaults.FILE_ROWS, Long.MAX_VALUE);
    Map<String, List<FileScanTask>> groups = new LinkedHashMap<>();
    for (FileScanTask task : TableRows.plan(table)) {
      DataFile file = task.file();
      if (file.fileSizeInBytes() < LARGE_ENOUGH && file.recordCount() < fileRows / 2) {
        int size = Long.numberOfLeadingZeros(file.fileSizeInBytes() / SMALLEST_SIZE) / 4;
        String group = size + " " + file.specId() + " " + file.partition();
        groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(task);
      }
    }
    groups.values().removeIf(tasks -> tasks.size() < ENOUGH_FILES);
    if (!groups.isEmpty()) {

      RewriteFiles rewrite =
          table.newRewrite().validateFromSnapshot(table.currentSnapshot().snapshotId());
      groups.values().forEach(tasks -> merge(table, tasks, rewrite));
      rewrite.commit();
    }
  }

  private static void merge(Table table, List<FileScanTask> tasks, RewriteFiles rewrite) {
    RowCopier copier = new RowCopier(table);
    long bytes = 0;
    for (FileScanTask task : tasks) {
      if (bytes > MOST_BYTES_MERGED) {
        copier.finish().forEach(rewrite::addFile);
        copier = new RowCopier(table);
        bytes = 0;
      }
      copier.copy(task, RowSelection.NONE);
      rewrite.deleteFile(task.file());
      bytes += task.file().fileSizeInBytes();
    }
    copier.finish().forEach(rewrite::addFile);
  }
}
