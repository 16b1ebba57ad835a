package io.sheetberg.load;

import io.sheetberg.contract.Config;
import io.sheetberg.ledger.FileVersion;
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
}
