package io.sheetberg.purge;

import com.google.common.collect.Iterables;
import io.sheetberg.lake.schema.Lineage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;

/** Removes the snapshots in which a table still has rows that were taken out of it. */
final class OldSnapshots {
  private OldSnapshots() {}

  /** Does nothing to a table that never had rows of these source files. */
  static boolean expire(Table table, Set<String> paths) {
    if (!mayHaveHad(table, paths)) {
      return false;
    }
    // The present manifests still list the removed data files, with their least and greatest
    // values.
    table.rewriteManifests().clusterBy(file -> "").commit();
    table.expireSnapshots().expireOlderThan(Long.MAX_VALUE).retainLast(1).commit();
    return true;
  }

  /** Whether a branch or tag that someone has made keeps older snapshots alive. */
  static boolean areKept(Table table) {
    return Iterables.size(table.snapshots()) > 1 && table.refs().size() > 1;
  }

  private static boolean mayHaveHad(Table table, Set<String> paths) {
    if (table.schema().findField(Lineage.FILE) == null) {
      return false;
    }
    for (Snapshot snapshot : table.snapshots()) {
      Long parent = snapshot.parentId();
      if (parent != null
          && table.snapshot(parent) != null
          && removes(table, snapshot, parent, paths)) {
        return true;
      }
    }
    return false;
  }

  /** A snapshot lists what it removes without the bounds, so they are looked up in its parent. */
  private static boolean removes(Table table, Snapshot snapshot, long parent, Set<String> paths) {
    Set<String> removed = new HashSet<>();
    snapshot.removedDataFiles(table.io()).forEach(file -> removed.add(file.location()));
    if (removed.isEmpty()) {
      return false;
    }
    TableScan before =
        table.newScan().useSnapshot(parent).filter(Expressions.in(Lineage.FILE, paths));
    try (CloseableIterable<FileScanTask> tasks = before.planFiles()) {
      return Iterables.any(tasks, task -> removed.contains(task.file().location()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
