package io.sheetberg.lake.journal;

import com.google.common.base.Ascii;
import io.sheetberg.lake.catalog.Warehouse;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateProperties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Undoes an intent that cannot be carried out. The ledger decides between the two ends of an
 * intent: it takes either the generation's change or the mark that the generation is being undone,
 * whichever comes first. After the mark, any job can take the remaining steps.
 */
record IntentUndo(Warehouse warehouse, long generation, Intent intent) {
  private static final Logger LOG = LoggerFactory.getLogger(IntentUndo.class);
  private static final String REASON = "sheetberg.undone-reason";
  private static final int LONGEST_REASON = 1_000;

  /** Marks the ledger, unless another job has just finished the intent or marked it. */
  void begin(RuntimeException failure) {
    String reason = Ascii.truncate(String.valueOf(failure.getMessage()), LONGEST_REASON, "...");
    changeLedger(
        ledger -> !Generations.isClosed(ledger, generation),
        Map.of(Generations.UNDONE, Long.toString(generation), REASON, reason));
  }

  /** Rolls the tables back, and lets the ledger pass the generation with no change to its rows. */
  void finish(Table markedLedger) {
    intent.beforeTheLedger().forEach(change -> rollBack(change.shape().table()));
    String reason = markedLedger.properties().getOrDefault(REASON, "");
    new UndoneCommit(reason, intent.deliveries()).write(warehouse, generation);
    changeLedger(
        ledger -> Generations.reached(ledger) < generation,
        Map.of(Generations.REACHED, Long.toString(generation)));
  }

  private void rollBack(String table) {
    try {
      Attempts.run(
          table,
          () -> {
            warehouse.table(table).ifPresent(found -> TableUndo.attempt(found, generation));
            return table;
          });
    } catch (RuntimeException e) {
      if (hasRowsOfGeneration(table)) {
        throw stuck(e);
      }
      LOG.info("Table {} refuses the mark of generation {} too", table, generation, e);
    }
  }

  private boolean hasRowsOfGeneration(String table) {
    return warehouse
        .table(table)
        .filter(found -> TableUndo.isNeeded(found, generation))
        .isPresent();
  }

  private void changeLedger(Predicate<Table> isDue, Map<String, String> properties) {
    try {
      Attempts.run(
          Journal.LEDGER,
          () -> {
            GuardedTransaction transaction =
                GuardedTransaction.of(
                    warehouse, warehouse.table(Journal.LEDGER), intent.ofTheLedger().shape());
            if (isDue.test(transaction.table())) {
              UpdateProperties update = transaction.table().updateProperties();
              properties.forEach(update::set);
              update.commit();
              transaction.table().newFastAppend().commit();
              transaction.commit();
            }
            return transaction;
          });
    } catch (RefusedChange e) {
      throw stuck(e);
    }
  }

  /** Not a {@link RefusedChange}, which promises that no table has changed. */
  private IllegalStateException stuck(RuntimeException cause) {
    return new IllegalStateException(
        "Commit %s can be neither finished nor undone. %s"
            .formatted(generation, cause.getMessage()),
        cause);
  }
}
