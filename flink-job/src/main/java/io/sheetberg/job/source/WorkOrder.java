package io.sheetberg.job.source;

import io.sheetberg.lake.upkeep.TableUpkeep;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.load.ArchiveRead;
import org.jspecify.annotations.Nullable;

/**
 * Work on rows that the committer asks of a worker: a read from the archive or a table's upkeep.
 *
 * @param crashes how often a worker has crashed over it
 */
public record WorkOrder(
    long number,
    String configText,
    @Nullable ArchiveRead read,
    @Nullable TableUpkeep upkeep,
    int crashes) {
  /** The bytes that it reads, as far as they are known. */
  long bytes() {
    return read == null ? 0 : read.files().stream().mapToLong(FileVersion::size).sum();
  }
}
