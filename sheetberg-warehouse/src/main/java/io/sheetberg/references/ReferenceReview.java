package io.sheetberg.references;

import io.sheetberg.conform.context.MasterValues;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.FeedRules.Reference;
import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.rows.ColumnTexts;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.ledger.Ledger;
import io.sheetberg.ledger.entry.FileEntry;
import io.sheetberg.load.MasterColumns;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;

/**
 * Finds the files whose records were judged against a master table as it no longer is: a valid row
 * whose value has gone, or an invalid one whose value has come. Only those are read again.
 *
 * <p>The warehouse records the generation up to which that has been done, and does so afterwards.
 * So whichever job comes next finishes a review that a crash cut short.
 */
public final class ReferenceReview {
  private static final String REVIEWED_KEY = Warehouse.OWN_FILES + "references";

  // Places in an entry of the `errors` of an invalid record.

  private static final int COLUMN = 0;
  private static final int VALUE = 2;
  private static final int RULE = 3;

  private final TableCache tables;
  private final Ledger ledger;
  private final long reviewed;
  private final SortedSet<String> outdated = new TreeSet<>();

  private ReferenceReview(Warehouse warehouse, Ledger ledger, long reviewed) {
    this.tables = new TableCache(warehouse);
    this.ledger = ledger;
    this.reviewed = reviewed;
  }

  /**
   * Brings every table with references up to date with its masters.
   *
   * @param ledger gives the ledger as it is now
   * @param readAgain commits a new reading of some paths
   */
  public static void run(
      Warehouse warehouse,
      Config config,
      Supplier<Ledger> ledger,
      Consumer<List<String>> readAgain) {
    List<Contract> referring =
        config.contracts().values().stream()
            .filter(contract -> !contract.feed().references().isEmpty())
            .toList();
    if (referring.isEmpty()) {
      return;
    }
    long stored = warehouse.store().readText(REVIEWED_KEY).map(Long::valueOf).orElse(0L);
    long reviewed = stored;
    // A table that is read again may itself be a master. No chain is longer than all the tables.
    for (int round = 0; round < referring.size(); round++) {
      Ledger now = ledger.get();
      if (now.generation() == reviewed) {
        break;
      }
      ReferenceReview review = new ReferenceReview(warehouse, now, reviewed);
      reviewed = now.generation();
      referring.forEach(review::check);
      if (review.outdated.isEmpty()) {
        break;
      }
      readAgain.accept(List.copyOf(review.outdated));
    }
    if (reviewed != stored) {
      warehouse.store().writeText(REVIEWED_KEY, Long.toString(reviewed));
    }
  }

  private void check(Contract contract) {
    String table = contract.table();
    for (Reference reference : contract.feed().references()) {
      if (hasChanged(reference.masterTable())) {
        check(table, reference, Expressions.alwaysTrue());
      } else if (hasChanged(table) || hasChanged(table + RecordTables.INVALID)) {
        // A worker may have read them before the master's last change.
        List<String> fresh =
            ledger
                .contributingTo(table)
                .filter(e -> e.generation() > reviewed)
                .map(FileEntry::path)
                .toList();
        check(table, reference, Expressions.in(Lineage.FILE, fresh));
      }
    }
  }

  private boolean hasChanged(String table) {
    Warehouse warehouse = tables.warehouse();
    return Journal.generation(warehouse, tables.table(table).filter(warehouse::owns)) > reviewed;
  }

  private void check(String table, Reference reference, Expression files) {
    MasterValues master = MasterColumns.of(tables, reference);
    KeyedTables.allRecords(tables.warehouse(), table)
        .ifPresent(valid -> checkValid(valid, files, reference.column(), master));
    tables
        .table(table + RecordTables.INVALID)
        .ifPresent(invalid -> checkInvalid(invalid, files, reference.column(), master));
  }

  private void checkValid(Table valid, Expression files, String column, MasterValues master) {
    ColumnTexts.read(
        valid,
        files,
        List.of(column, Lineage.FILE),
        row -> {
          String value = row.get(0);
          if (value != null && !master.contains(value)) {
            add(String.valueOf(row.get(1)));
          }
        });
  }

  private void checkInvalid(Table invalid, Expression files, String column, MasterValues master) {
    Schema projection = invalid.schema().select(Lineage.FILE, "errors");
    TableRows.read(
        invalid,
        files,
        projection,
        row -> {
          ArrayData errors = row.getArray(1);
          for (int index = 0; index < errors.size(); index++) {
            if (isMended(errors.getRow(index, RecordTables.ERROR_FIELDS), column, master)) {
              add(row.getString(0).toString());
            }
          }
        });
  }

  private static boolean isMended(RowData error, String column, MasterValues master) {
    return error.getString(RULE).toString().equals(MasterValues.RULE)
        && !error.isNullAt(COLUMN)
        && !error.isNullAt(VALUE)
        && error.getString(COLUMN).toString().equals(column)
        && master.contains(error.getString(VALUE).toString());
  }

  /** Another engine may have added rows of no file. */
  private void add(String path) {
    if (!outdated.contains(path) && ledger.entry(path).isPresent()) {
      outdated.add(path);
    }
  }
}
