package io.sheetberg.keyed;

import io.sheetberg.contract.FeedRules;
import io.sheetberg.keyed.RankedRow.Origin;
import io.sheetberg.lake.journal.KeyedUpdate;
import io.sheetberg.lake.journal.RefusedChange;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.rows.DataFileChecks;
import io.sheetberg.lake.rows.KeySelection;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.rows.Utf8;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableShape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/**
 * One generation's change to one keyed table. The keys of the records that come or go are worked
 * out again, and no others.
 *
 * <p>A newest file needs only the table and its history, whatever lies behind them. A late,
 * corrected or retracted file needs all the records of its keys.
 */
final class KeyedChange {
  /** The property of a history that names its table. */
  static final String HISTORY_OF = "sheetberg.history-of";

  /** Likewise, for its records. */
  static final String RECORDS_OF = "sheetberg.records-of";

  private final TableChange change;
  private final KeyDefinition definition;
  private final TableCache tables;
  private final KeyedTables.Feeds feeds;
  private final String name;
  private final Optional<Table> table;
  private final Optional<Table> records;
  private final Optional<Table> history;
  private final KeyedShapes shapes;
  private final Schema columns;
  private final Editions editions;

  /** Whether every file is read afresh, so that nothing stored is needed, or need be intact. */
  private final boolean isRebuilt;

  KeyedChange(
      TableChange change, KeyDefinition definition, TableCache tables, KeyedTables.Feeds feeds) {
    this.change = change;
    this.definition = definition;
    this.tables = tables;
    this.feeds = feeds;
    this.name = change.shape().table();
    this.table = tables.table(name);
    List<FeedVersion> versions = feeds.versions(name);
    boolean wasKeyed = table.filter(KeyedTables::isKeyed).isPresent();
    this.isRebuilt =
        change.rebuild() || (wasKeyed && versions.stream().allMatch(FeedVersion::isNew));
    this.records = wasKeyed && !isRebuilt ? storedRecords(tables, name) : Optional.empty();
    this.history = tables.table(name + FeedRules.HISTORY).filter(KeyedTables::isHistory);
    Schema all = table.map(t -> change.shape().evolve(t).apply()).orElse(change.shape().schema());
    this.shapes = new KeyedShapes(TableShape.of(name, all.columns(), change.shape().partitionBy()));
    this.columns = shapes.table().schema();
    this.editions = new Editions(versions);
  }

  List<TableChange> changes() {
    KeyedOutput newRecords = new KeyedOutput(tables, shapes.records());
    KeyedOutput newRows = new KeyedOutput(tables, shapes.table());
    KeyedOutput newHistory = new KeyedOutput(tables, shapes.history());
    KeySelection keys;
    try (KeySorter sorter = new KeySorter(shapes.sorted(), definition.key(), KeySorter.RUN_BYTES)) {
      KeySelection.Builder changed =
          isByKey() ? new KeySelection.Builder(columns, definition.key()) : null;
      readAdded(sorter, changed, newRecords);
      keys = changed == null ? null : withRemoved(changed).build();
      readStored(sorter, keys, newRecords);
      List<KeySorter.Listener> listeners = new ArrayList<>();
      listeners.add(new CurrentRows(definition, editions, newRows));
      if (definition.hasHistory()) {
        listeners.add(new HistoryRows(definition, editions, shapes.sorted(), newHistory));
      }
      sorter.drainTo(listeners);
    }
    List<TableChange> changes = new ArrayList<>();
    boolean isAfresh = records.isEmpty() || !definition.isKeyed();
    changes.add(
        newRecords.change(
            isAfresh,
            isAfresh ? RowSelection.NONE : change.removed(),
            new KeyedUpdate(null, Map.of(RECORDS_OF, name))));
    Map<String, String> defined = Map.of(KeyDefinition.PROPERTY, definition.spelling());
    changes.add(newRows.change(keys == null, RowSelection.NONE, new KeyedUpdate(keys, defined)));
    // A history that is no longer kept is emptied, as it would go out of date unseen.
    if (definition.hasHistory() || (history.isPresent() && !isDefinedAsBefore())) {
      changes.add(
          newHistory.change(
              keys == null, RowSelection.NONE, new KeyedUpdate(keys, Map.of(HISTORY_OF, name))));
    }
    return changes;
  }

  private static Optional<Table> storedRecords(TableCache tables, String name) {
    String records = KeyedTables.recordsOf(name);
    return Optional.of(
        tables
            .table(records)
            .orElseThrow(
                () ->
                    RefusedChange.because(
                        name,
                        "Table %s, from which %s is worked out, is not in the catalog. Run `sheetberg repair`."
                            .formatted(records, name))));
  }

  private boolean isDefinedAsBefore() {
    return table
        .map(stored -> stored.properties().get(KeyDefinition.PROPERTY))
        .equals(Optional.of(definition.spelling()));
  }

  /** Whether the stored rows stay right for all keys that the change does not name. */
  private boolean isUpToDate() {
    return isDefinedAsBefore()
        && !isRebuilt
        && change.lostFiles().isEmpty()
        && (history.isPresent() || !definition.hasHistory());
  }

  /** Under overwrite, a file also ends the keys that it does not name. */
  private boolean isByKey() {
    Schema stored = table.map(Table::schema).orElse(columns);
    return isUpToDate()
        && !definition.isOverwrite()
        && definition.key().stream()
            .allMatch(
                column ->
                    stored.findType(column) != null
                        && stored.findType(column).equals(columns.findType(column)));
  }

  private void readAdded(
      KeySorter sorter, KeySelection.@Nullable Builder changed, KeyedOutput newRecords) {
    for (TableChange.Addition addition : change.added()) {
      StagedFile file = addition.file();
      if (!DataFileChecks.isIntact(tables.warehouse().files(), file.asWritten())) {
        throw RefusedChange.lostStagedFile(file);
      }
      Predicate<RowData> isLeftOut = addition.leftOut().matcher(file.schema());
      RowData.FieldGetter path = TableRows.getter(file.schema(), Lineage.FILE);
      RowAdapter adapter = new RowAdapter(file.schema(), columns, 1);
      Consumer<GenericRowData> keep = keeping(sorter, newRecords);
      TableRows.read(
          tables.warehouse().files(),
          file,
          row -> {
            if (!isLeftOut.test(row)) {
              GenericRowData record = adapter.adapt(row);
              String sha256 = feeds.sha256(file, String.valueOf(path.getFieldOrNull(row)));
              record.setField(columns.columns().size(), new Utf8(sha256));
              keep.accept(record);
              if (changed != null) {
                changed.add(record);
              }
            }
          });
    }
  }

  /** Takes rows that are new to the records, in their columns. */
  private Consumer<GenericRowData> keeping(KeySorter sorter, KeyedOutput newRecords) {
    Consumer<RowData> sort = sorting(sorter, shapes.records().schema());
    return record -> {
      if (definition.isKeyed()) {
        newRecords.accept(record);
      }
      sort.accept(record);
    };
  }

  private Consumer<RowData> sorting(KeySorter sorter, Schema schema) {
    ToIntFunction<RowData> rank = ranks(schema);
    RowAdapter adapter = new RowAdapter(schema, columns, 2);
    return record -> sorter.add(adapter.adapt(record), rank.applyAsInt(record), Origin.RECORDS);
  }

  private ToIntFunction<RowData> ranks(Schema schema) {
    RowData.FieldGetter path = TableRows.getter(schema, Lineage.FILE);
    RowData.FieldGetter version = TableRows.getter(schema, KeyedShapes.VERSION);
    RowData.FieldGetter period = TableRows.getter(schema, Lineage.PERIOD);
    return row ->
        editions.rank(
            Objects.toString(path.getFieldOrNull(row), null),
            Objects.toString(version.getFieldOrNull(row), null),
            Objects.toString(period.getFieldOrNull(row), null));
  }

  private KeySelection.Builder withRemoved(KeySelection.Builder changed) {
    Set<String> paths = change.removed().sources();
    if (!paths.isEmpty()) {
      Table stored = records.orElseThrow();
      Predicate<RowData> isRemoved = change.removed().matcher(stored.schema());
      RowAdapter adapter = new RowAdapter(stored.schema(), columns, 0);
      for (FileScanTask task : TableRows.plan(stored, Expressions.in(Lineage.FILE, paths))) {
        read(stored, task, isRemoved, row -> changed.add(adapter.adapt(row)));
      }
    }
    return changed;
  }

  private void readStored(KeySorter sorter, @Nullable KeySelection keys, KeyedOutput newRecords) {
    if (isRebuilt || table.isEmpty()) {
      return;
    }
    Table current = table.get();
    if (isUpToDate() && change.removed().sources().isEmpty() && editions.onlyGrowsAtTheEnd()) {
      sortAsTheyAre(sorter, current, columns, keys, Origin.TABLE);
      if (definition.hasHistory()) {
        sortAsTheyAre(sorter, history.orElseThrow(), shapes.sorted(), keys, Origin.HISTORY);
      }
    } else if (records.isPresent()) {
      readStaying(records.get(), keys, sorting(sorter, records.get().schema()));
    } else {
      // The table had no key until now, so its own rows are the records.
      RowAdapter adapter = new RowAdapter(current.schema(), columns, 1);
      Consumer<GenericRowData> keep = keeping(sorter, newRecords);
      readStaying(current, null, row -> keep.accept(adapter.adapt(row)));
    }
  }

  private void sortAsTheyAre(
      KeySorter sorter, Table stored, Schema as, @Nullable KeySelection keys, Origin origin) {
    int spare = shapes.sorted().columns().size() - as.columns().size();
    RowAdapter adapter = new RowAdapter(stored.schema(), as, spare);
    readStaying(stored, keys, row -> sorter.add(adapter.adapt(row), editions.lastOld(), origin));
  }

  /** The rows of some keys, or of all, less those of the files that go. */
  private void readStaying(Table stored, @Nullable KeySelection keys, Consumer<RowData> rows) {
    Predicate<RowData> stays = change.removed().matcher(stored.schema()).negate();
    Predicate<RowData> isWanted = keys == null ? stays : keys.matcher(stored.schema()).and(stays);
    for (FileScanTask task : keys == null ? TableRows.plan(stored) : keys.files(stored)) {
      read(stored, task, isWanted, rows);
    }
  }

  private static void read(
      Table stored, FileScanTask task, Predicate<RowData> isWanted, Consumer<RowData> rows) {
    TableRows.read(
        stored,
        task,
        stored.schema(),
        row -> {
          if (isWanted.test(row)) {
            rows.accept(row);
          }
        });
  }
}
