package io.sheetberg.purge;

import com.google.common.collect.Iterables;
import io.sheetberg.lake.schema.Lineage;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;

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
    InclusiveMetricsEvaluator hasRows =
        new InclusiveMetricsEvaluator(table.schema(), Expressions.in(Lineage.FILE, paths));
    for (Snapshot snapshot : table.snapshots()) {
      if (Iterables.any(snapshot.removedDataFiles(table.io()), hasRows::eval)) {
        return true;
      }
    }
    return false;
  }
}
