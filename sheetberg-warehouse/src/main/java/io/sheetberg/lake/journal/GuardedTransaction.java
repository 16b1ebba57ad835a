package io.sheetberg.lake.journal;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.TableDefaults;
import io.sheetberg.lake.schema.TableShape;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.iceberg.BaseTransaction;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.exceptions.CommitFailedException;

/**
 * A transaction that lands only if the table is exactly as it was when the transaction began.
 * Iceberg's own would be re-applied to a newer table, after the checks made on the older one.
 */
public final class GuardedTransaction {
  private final BaseTransaction transaction;

  private GuardedTransaction(Transaction transaction) {
    this.transaction = (BaseTransaction) transaction;
  }

  /**
   * Refreshes the table, so whatever the transaction depends on must be read from it afterwards.
   */
  static GuardedTransaction of(Table table) {
    return new GuardedTransaction(table.newTransaction());
  }

  /** Changes a table or, if there is none, makes it. */
  public static GuardedTransaction of(
      Warehouse warehouse, Optional<Table> existing, TableShape shape) {
    return existing.map(GuardedTransaction::of).orElseGet(() -> creating(warehouse, shape));
  }

  private static GuardedTransaction creating(Warehouse warehouse, TableShape shape) {
    Map<String, String> properties = new HashMap<>(TableDefaults.PROPERTIES);
    properties.put(TableProperties.FORMAT_VERSION, "2");
    properties.put(Warehouse.FORMAT_PROPERTY, Integer.toString(Warehouse.FORMAT_VERSION));
    properties.put(Warehouse.HOME_PROPERTY, warehouse.home());
    return new GuardedTransaction(
        warehouse
            .catalog()
            .buildTable(warehouse.identifier(shape.table()), shape.schema())
            .withPartitionSpec(shape.spec(shape.schema()))
            .withLocation(warehouse.location(shape.table()))
            .withProperties(properties)
            .createTransaction());
  }

  /** The table with the changes made so far. Its updates join this transaction. */
  public Table table() {
    return transaction.table();
  }

  void rollBackTo(long snapshot) {
    transaction.manageSnapshots().rollbackTo(snapshot).commit();
  }

  /**
   * Commits all the changes at once.
   *
   * @throws CommitFailedException if the table has changed meanwhile
   */
  public void commit() {
    commit(metadata -> metadata);
  }

  /** As {@link #commit()}, with a last change that Iceberg's updates have no method for. */
  void commit(UnaryOperator<TableMetadata> last) {
    if (transaction.startMetadata() == null) {
      transaction.commitTransaction();
    } else {
      transaction
          .underlyingOps()
          .commit(transaction.startMetadata(), last.apply(transaction.currentMetadata()));
    }
  }
}
