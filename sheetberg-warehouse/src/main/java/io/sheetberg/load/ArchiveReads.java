package io.sheetberg.load;

import io.sheetberg.contract.Config;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.support.Threads;
import java.util.List;

/** Reads archived files: in this process, or on a job's workers. Thread-safe. */
public interface ArchiveReads {
  /**
   * Reads versions of different paths into the given columns. The bundle has a result for each, in
   * order; one whose bytes the archive has lost is failed.
   */
  Bundle readArchived(
      Config config, TableCache tables, PendingColumns columns, List<FileVersion> files);

  /** How many reads it is worth having under way. */
  int parallelism();

  /** As {@link #readArchived}, in bundles that are read side by side. */
  default List<Bundle> readAll(
      Config config, TableCache tables, PendingColumns columns, List<FileVersion> files) {
    int threads = parallelism();
    return Threads.map(
        "reread",
        threads,
        Bundling.of(files, FileVersion::size, threads),
        some -> readArchived(config, tables, columns, some));
  }
}
