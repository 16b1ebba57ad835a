package io.sheetberg.replay;

import io.sheetberg.contract.Config;
import io.sheetberg.coordinator.plan.StagedRows;
import io.sheetberg.coordinator.schema.PendingSchemas;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.load.ArchiveReads;
import io.sheetberg.load.Bundle;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Loaded files, read again from the archive side by side, before a commit takes them one by one.
 *
 * @param readAt the ledger's generation when they were chosen
 */
record ReadAhead(List<Bundle> bundles, Map<String, StagedRows> byPath, long readAt) {
  /**
   * Reads the first version of each path that has rows in the tables.
   *
   * @param rebuilt see {@link PendingSchemas}
   */
  static ReadAhead of(
      Collection<String> paths,
      Ledger ledger,
      ArchiveReads reads,
      Warehouse warehouse,
      Config config,
      Set<String> rebuilt) {
    List<FileVersion> files =
        paths.stream()
            .map(path -> ledger.entry(path).orElseThrow().shownVersions())
            .filter(versions -> !versions.isEmpty())
            .map(versions -> versions.get(0).file())
            .toList();
    TableCache tables = new TableCache(warehouse);
    List<Bundle> bundles =
        reads.readAll(config, tables, new PendingSchemas(config, tables, rebuilt), files);
    Map<String, StagedRows> byPath = new HashMap<>();
    for (Bundle bundle : bundles) {
      bundle.readings().forEach(read -> byPath.put(read.path(), new StagedRows(read, bundle)));
    }
    return new ReadAhead(bundles, byPath, ledger.generation());
  }

  /** What was read of a path, unless its entry has changed since. */
  @Nullable StagedRows rowsOf(FileEntry entry) {
    return entry.generation() <= readAt ? byPath.get(entry.path()) : null;
  }
}
