package io.sheetberg.replay;

import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.FeedRules;
import io.sheetberg.coordinator.Coordinator;
import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.GuardedTransaction;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.ledger.AuditTables;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.store.StoredFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Drops what a replay has left dead: tables that no file feeds, and columns that no file fills.
 * Nothing that holds a value is dropped, nor anything that a contract names.
 */
public record Pruner(Warehouse warehouse, Coordinator coordinator, Config config) {

  private static final List<String> COMPANIONS =
      List.of(RecordTables.INVALID, RecordTables.RAW, FeedRules.HISTORY);

  /** What was dropped; the columns by table. */
  public record Dropped(List<String> tables, Map<String, List<String>> columns) {
    public boolean isEmpty() {
      return tables.isEmpty() && columns.isEmpty();
    }
  }

  /** Looks at the tables that {@code isWanted} accepts, with their companions. */
  public Dropped prune(Predicate<String> isWanted) {
    List<String> tables = new ArrayList<>();
    Map<String, List<String>> columns = new TreeMap<>();
    Ledger ledger = coordinator.ledger();
    for (String name : warehouse.tableNames()) {
      if (AuditTables.isInternal(name)
          || !(isWanted.test(name) || isWanted.test(mainTable(name)))) {
        continue;
      }
      Optional<Table> table = warehouse.ownTable(name);
      if (table.isEmpty()) {
        continue;
      }
      if (!isEmpty(table.get())) {
        List<String> dead =
            name.endsWith(RecordTables.INVALID) ? List.of() : dropColumns(name, table.get());
        if (!dead.isEmpty()) {
          columns.put(name, dead);
        }
      } else if (!isInUse(name, ledger) && drop(name)) {
        tables.add(name);
      }
    }
    return new Dropped(tables, columns);
  }

  private boolean isInUse(String table, Ledger ledger) {
    return Stream.of(table, mainTable(table))
        .anyMatch(
            name ->
                config.contracts().containsKey(name)
                    || ledger
                        .contributingTo(name)
                        .anyMatch(
                            entry ->
                                entry.contributions().anyMatch(each -> each.table().equals(name))));
  }

  /**
   * No catalog drops a table on a condition. So the files go only once it is known that no job fed
   * the table at the last moment; if one did, {@code repair} registers the table again.
   */
  private boolean drop(String table) {
    if (isInUse(table, coordinator.ledger())) {
      return false;
    }
    warehouse.catalog().dropTable(warehouse.identifier(table), false);
    List<StoredFile> files = warehouse.filesOf(table);
    if (!isInUse(table, coordinator.ledger())) {
      files.forEach(file -> warehouse.store().delete(file.key()));
    }
    return true;
  }

  /** Lands only on the state of the table in which the columns were found empty. */
  private List<String> dropColumns(String name, Table table) {
    GuardedTransaction transaction =
        GuardedTransaction.of(warehouse, Optional.of(table), TableShape.unchanged(name));
    List<String> dead = names(unfilled(table, added(name, table)));
    if (!dead.isEmpty() && KeyedTables.isKeyed(table)) {
      // Older records may fill a column that no current row does, and they return on a retraction.
      Table records = KeyedTables.allRecords(warehouse, name).orElse(table);
      dead = names(unfilled(records, Set.copyOf(records.schema().select(dead).columns())));
      for (String companion : KeyedTables.companionsOf(name)) {
        dropFrom(companion, dead);
      }
    }
    return drop(transaction, dead);
  }

  private void dropFrom(String name, List<String> columns) {
    Optional<Table> table = warehouse.table(name).filter(KeyedTables::isCompanion);
    if (table.isPresent()) {
      TableShape asItIs = TableShape.unchanged(name);
      GuardedTransaction transaction = GuardedTransaction.of(warehouse, table, asItIs);
      drop(
          transaction,
          names(unfilled(table.get(), Set.copyOf(table.get().schema().select(columns).columns()))));
    }
  }

  private static List<String> names(Set<NestedField> columns) {
    return columns.stream()
        .sorted(Comparator.comparing(NestedField::fieldId))
        .map(NestedField::name)
        .toList();
  }

  private static List<String> drop(GuardedTransaction transaction, List<String> dead) {
    if (dead.isEmpty()) {
      return dead;
    }
    UpdateSchema update = transaction.table().updateSchema();
    dead.forEach(update::deleteColumn);
    update.commit();
    try {
      transaction.commit();
      return dead;
    } catch (CommitFailedException changedMeanwhile) {
      return List.of();
    }
  }

  /** Sheetberg puts its columns before the lineage; other engines add theirs after it. */
  private Set<NestedField> added(String name, Table table) {
    Contract contract = config.contracts().get(mainTable(name));
    Set<NestedField> added = new LinkedHashSet<>();
    for (NestedField column : table.schema().columns()) {
      if (Lineage.NAMES.contains(column.name())) {
        return added;
      }
      boolean isPartition =
          table.specs().values().stream()
              .anyMatch(spec -> !spec.getFieldsBySourceId(column.fieldId()).isEmpty());
      boolean isNamed =
          contract != null
              && (contract.columns().containsKey(column.name())
                  || name.endsWith(FeedRules.HISTORY));
      if (!isPartition && !isNamed && column.type().isPrimitiveType()) {
        added.add(column);
      }
    }
    return Set.of();
  }

  /** The data files' statistics rule out most columns, and the rest are read. */
  private static Set<NestedField> unfilled(Table table, Set<NestedField> columns) {
    Set<NestedField> unfilled = new LinkedHashSet<>(columns);
    try (CloseableIterable<FileScanTask> tasks = table.newScan().includeColumnStats().planFiles()) {
      tasks.forEach(task -> unfilled.removeIf(column -> hasValues(task.file(), column.fieldId())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (!unfilled.isEmpty()) {
      Schema projection = new Schema(List.copyOf(unfilled));
      List<NestedField> read = projection.columns();
      TableRows.read(
          table,
          Expressions.alwaysTrue(),
          projection,
          row -> {
            for (int at = 0; at < read.size(); at++) {
              if (!row.isNullAt(at)) {
                unfilled.remove(read.get(at));
              }
            }
          });
    }
    return unfilled;
  }

  private static boolean hasValues(DataFile file, int column) {
    Long nulls = file.nullValueCounts() == null ? null : file.nullValueCounts().get(column);
    return nulls != null && nulls < file.recordCount();
  }

  private static boolean isEmpty(Table table) {
    return TableRows.plan(table).isEmpty();
  }

  /** The table that this one is a companion of, or else itself. */
  private static String mainTable(String table) {
    return COMPANIONS.stream()
        .filter(table::endsWith)
        .map(suffix -> table.substring(0, table.length() - suffix.length()))
        .findFirst()
        .orElse(table);
  }
}
