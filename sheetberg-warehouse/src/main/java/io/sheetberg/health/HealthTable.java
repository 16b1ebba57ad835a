package io.sheetberg.health;

import static org.apache.iceberg.types.Types.NestedField.optional;

import com.google.common.hash.Hashing;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.GuardedTransaction;
import io.sheetberg.lake.rows.DataFileWriter;
import io.sheetberg.lake.rows.Utf8;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.TableShape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.AlreadyExistsException;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * {@code ingest_health}: a row for each table and period, so that an analyst in another engine sees
 * what {@code status} shows. It follows from the other tables, so it is written outside the journal
 * and always whole: whoever finds it out of date replaces it.
 */
public final class HealthTable {
  public static final String NAME = "ingest_health";

  private static final Logger LOG = LoggerFactory.getLogger(HealthTable.class);
  private static final String GENERATION = "sheetberg.health.generation";
  private static final String CONTENT = "sheetberg.health.content";
  private static final int ATTEMPTS = 3;
  private static final Type TEXT = Types.StringType.get();
  private static final Type COUNT = Types.LongType.get();

  private static final TableShape SHAPE =
      TableShape.of(
          NAME,
          List.of(
              optional(1, "table_name", TEXT),
              optional(2, Lineage.PERIOD, TEXT),
              optional(3, "state", TEXT, "ok, caution, missing, late, held or failed"),
              optional(4, "files", COUNT),
              optional(5, "rows_valid", COUNT),
              optional(6, "rows_invalid", COUNT),
              optional(
                  7,
                  "kept_out",
                  Types.MapType.ofOptional(20, 21, TEXT, Types.DoubleType.get()),
                  "For each numeric column, the amount in invalid rows"),
              optional(8, "totals_check", TEXT, "The gravest result among the period's sheets"),
              optional(9, "files_held", COUNT),
              optional(10, "files_failed", COUNT),
              optional(11, "files_late", COUNT),
              optional(12, "cautions", Types.ListType.ofOptional(22, TEXT)),
              optional(13, Lineage.FILE, TEXT, "The first file that a caution names")),
          List.of());

  private HealthTable() {}

  /** Brings the table up to a status, and returns whether that took a commit. */
  public static boolean update(Warehouse warehouse, WarehouseStatus status) {
    if (status.generation() == 0 || warehouse.isTaken(NAME)) {
      return false;
    }
    List<PeriodHealth> rows = PeriodHealth.of(warehouse, status);
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      try {
        return replace(warehouse, rows, status.generation());
      } catch (CommitFailedException | AlreadyExistsException e) {
        LOG.info("Another job has changed {} meanwhile", NAME, e);
      }
    }
    return false;
  }

  private static boolean replace(Warehouse warehouse, List<PeriodHealth> rows, long generation) {
    Optional<Table> existing = warehouse.table(NAME);
    GuardedTransaction transaction = GuardedTransaction.of(warehouse, existing, SHAPE);
    Table table = transaction.table();
    String content = Hashing.sha256().hashUnencodedChars(rows.toString()).toString();
    if (content.equals(table.properties().get(CONTENT))
        || Long.parseLong(table.properties().getOrDefault(GENERATION, "0")) > generation) {
      return false;
    }
    DataFileWriter writer = DataFileWriter.forShape(warehouse, SHAPE, existing);
    rows.forEach(row -> writer.write("", row(row)));
    OverwriteFiles overwrite = table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
    writer.finish().forEach(file -> overwrite.addFile(file.dataFile(table.spec())));
    overwrite.commit();
    table
        .updateProperties()
        .set(GENERATION, Long.toString(generation))
        .set(CONTENT, content)
        .commit();
    transaction.commit();
    return true;
  }

  private static RowData row(PeriodHealth health) {
    Map<Utf8, Double> keptOut = new LinkedHashMap<>();
    health.keptOut().forEach((column, amount) -> keptOut.put(new Utf8(column), amount));
    return GenericRowData.of(
        new Utf8(health.table()),
        Utf8.of(health.period()),
        new Utf8(health.state()),
        health.files(),
        health.rowsValid(),
        health.rowsInvalid(),
        new GenericMapData(keptOut),
        new Utf8(health.totalsCheck()),
        health.count(CautionKind.FILE_HELD),
        health.count(CautionKind.FILE_FAILED),
        health.count(CautionKind.FILE_LATE),
        new GenericArrayData(
            health.cautions().stream()
                .map(Caution::kind)
                .distinct()
                .map(kind -> new Utf8(kind.toString()))
                .toArray()),
        Utf8.of(health.firstFile()));
  }
}
