package io.sheetberg.ledger;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.rows.Utf8;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.ledger.entry.AcceptedVersion;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.ledger.entry.FileStatus;
import io.sheetberg.ledger.entry.FileVersion;
import io.sheetberg.support.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;

/** Entries as rows of {@code ingest_files}. A path's row is replaced, and never removed. */
public final class LedgerTable {
  private LedgerTable() {}

  /** Reads the entries that changed after a generation, and returns the ledger's generation. */
  public static long readEntries(Warehouse warehouse, long after, Consumer<FileEntry> entries) {
    return read(warehouse, after, "state", row -> entries.accept(entry(row)));
  }

  /** The entries that are held or failed, by path. */
  public static List<FileEntry> needingAttention(Warehouse warehouse) {
    return withStatus(warehouse, FileStatus::needsAttention);
  }

  /** The entries that have some statuses, by path. */
  public static List<FileEntry> withStatus(Warehouse warehouse, Predicate<FileStatus> isWanted) {
    List<FileEntry> entries = new ArrayList<>();
    read(
        warehouse,
        0,
        "state",
        row -> {
          String status = row.getString(1).toString().toUpperCase(Locale.ROOT);
          if (isWanted.test(FileStatus.valueOf(status))) {
            entries.add(entry(row));
          }
        });
    entries.sort(Comparator.comparing(FileEntry::path));
    return entries;
  }

  /** As {@link #readEntries}, for each path's {@link DiscoveryState} alone. */
  static long readDiscoveryStates(
      Warehouse warehouse, long after, BiConsumer<String, String> states) {
    return read(
        warehouse,
        after,
        "mark",
        row -> states.accept(row.getString(0).toString(), row.getString(3).toString()));
  }

  /** An entry in the columns of {@link AuditTables#FILES}. */
  public static RowData row(FileEntry entry) {
    FileVersion file = entry.latest().file();
    List<AcceptedVersion> shown = entry.shownVersions();
    return GenericRowData.of(
        new Utf8(entry.path()),
        new Utf8(entry.status().toString()),
        Utf8.of(entry.verdict().reason()),
        Utf8.of(file.sha256()),
        shown.isEmpty() ? null : new Utf8(shown.get(shown.size() - 1).sha256()),
        file.size(),
        TimestampData.fromEpochMillis(file.modifiedAt()),
        TimestampData.fromEpochMillis(entry.latest().decidedAt()),
        shown.stream().anyMatch(AcceptedVersion::repaired),
        entry.rowsValid(),
        entry.rowsInvalid(),
        entry.rowsSkipped(),
        shown.stream().mapToLong(AcceptedVersion::comments).sum(),
        entry.generation(),
        new Utf8(DiscoveryState.of(entry).format()),
        StringData.fromBytes(Json.write(entry)));
  }

  private static FileEntry entry(RowData row) {
    return Json.read(row.getString(3).toBytes(), FileEntry.class);
  }

  /** Reads the path, status, generation and one further column of the rows that changed. */
  private static long read(Warehouse warehouse, long after, String column, Consumer<RowData> rows) {
    Optional<Table> ledger = warehouse.table(Journal.LEDGER);
    long generation = Journal.generation(warehouse, ledger);
    if (generation > after) {
      Table table = ledger.orElseThrow();
      Schema projection = table.schema().select(Lineage.FILE, "status", "generation", column);
      TableRows.read(
          table,
          Expressions.greaterThan("generation", after),
          projection,
          row -> {
            if (row.getLong(2) > after) {
              rows.accept(row);
            }
          });
    }
    return generation;
  }
}
