package io.sheetberg.load;

import io.sheetberg.conform.context.KnownColumns;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.values.ColumnType;
import java.util.List;
import java.util.Map;

/**
 * Archived files to read, in a form that can be sent to a worker.
 *
 * @param pending see {@link PendingColumns#pending}; other tables are as the catalog has them
 */
public record ArchiveRead(List<FileVersion> files, Map<String, Map<String, ColumnType>> pending) {
  KnownColumns columns(TableCache tables) {
    KnownColumns committed = tables.known();
    return KnownColumns.of(
        table -> pending.containsKey(table) ? pending.get(table) : committed.of(table),
        committed::ignoresTitles);
  }
}
