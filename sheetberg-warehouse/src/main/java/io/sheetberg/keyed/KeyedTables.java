package io.sheetberg.keyed;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.FeedRules;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.RefusedChange;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.lake.schema.StagedFile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.Table;

/**
 * Tables under {@code mode: upsert} or {@code history: true}.
 *
 * <p>To the ledger, every file of such a table loads, as under {@code append}. Its records go into
 * {@code ingest_records_T}. The table {@code T} and {@code T_history} are worked out from those,
 * key by key, in the same generation. So they depend only on which files are loaded, and a key gets
 * its earlier values back when a file goes.
 */
public final class KeyedTables {
  private static final String RECORDS = "ingest_records_";

  /** What the ledger will say once the generation is committed. */
  public interface Feeds {
    /** The versions whose records count in a table, each path's from the oldest to the newest. */
    List<FeedVersion> versions(String table);

    /** The version of a path whose rows a staged file has. */
    String sha256(StagedFile file, String path);
  }

  private KeyedTables() {}

  /** Whether a change to a table must go through {@link #derive}: it is keyed, or was till now. */
  public static boolean isConcerned(String table, Config config, TableCache tables) {
    return KeyDefinition.of(config.contracts().get(table)).isKeyed()
        || tables.table(table).filter(KeyedTables::isKeyed).isPresent();
  }

  /**
   * Turns a change of a table's records into the changes of the table and its companions. They name
   * data files of their own, and none of those that the given change adds.
   */
  public static List<TableChange> derive(
      TableChange change, Config config, TableCache tables, Feeds feeds) {
    String table = change.shape().table();
    KeyDefinition definition = KeyDefinition.of(config.contracts().get(table));
    String history = table + FeedRules.HISTORY;
    if (definition.hasHistory() && tables.table(history).filter(t -> !isHistory(t)).isPresent()) {
      throw RefusedChange.because(
          table,
          "The history of %s cannot be kept, as another table is called %s. Give %s another name."
              .formatted(table, history, table));
    }
    try {
      return new KeyedChange(change, definition, tables, feeds).changes();
    } catch (RuntimeException e) {
      throw RefusedChange.classify(table, e);
    }
  }

  /** Refuses to load files into a table that is, or is to be, the history of another. */
  public static void requireNoHistory(String table, Config config, TableCache tables) {
    if (!table.endsWith(FeedRules.HISTORY)) {
      return;
    }
    String current = table.substring(0, table.length() - FeedRules.HISTORY.length());
    boolean isWanted = KeyDefinition.of(config.contracts().get(current)).hasHistory();
    if (tables.table(table).map(KeyedTables::isHistory).orElse(isWanted)) {
      throw RefusedChange.because(
          table,
          "Table %s is the history of %s. Give the file a contract with another table name."
              .formatted(table, current));
    }
  }

  /** Whether a table's rows were worked out by key. */
  public static boolean isKeyed(Table table) {
    return !table.properties().getOrDefault(KeyDefinition.PROPERTY, "").isEmpty();
  }

  /** The table that has every valid record of a table's files: itself, unless it is keyed. */
  public static Optional<Table> allRecords(Warehouse warehouse, String table) {
    Optional<Table> own = warehouse.table(table);
    return own.filter(KeyedTables::isKeyed).isPresent() ? warehouse.table(recordsOf(table)) : own;
  }

  /** The names that a keyed table's records and its history have, if it has them. */
  public static List<String> companionsOf(String table) {
    return List.of(recordsOf(table), table + FeedRules.HISTORY);
  }

  /** A table's name, and every name that may go with it: invalid, raw, records and history. */
  public static List<String> withAllCompanions(String table) {
    return Stream.concat(
            Stream.of(table, table + RecordTables.INVALID, table + RecordTables.RAW),
            companionsOf(table).stream())
        .toList();
  }

  /** Whether a table holds the records or the history of a keyed one, and no file's own rows. */
  public static boolean isCompanion(Table table) {
    return isHistory(table) || table.properties().containsKey(KeyedChange.RECORDS_OF);
  }

  /** Whether a table is the history that Sheetberg keeps of another. */
  static boolean isHistory(Table table) {
    return table.properties().containsKey(KeyedChange.HISTORY_OF);
  }

  /** The name of the table that has the records of a keyed one. */
  public static String recordsOf(String table) {
    return RECORDS + table;
  }
}
