package io.sheetberg.describe;

import com.google.common.collect.ImmutableMap;
import io.sheetberg.health.TableOverview;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.query.Query;
import io.sheetberg.query.QueryResult;
import io.sheetberg.query.SqlText;
import io.sheetberg.settings.Settings;
import io.sheetberg.values.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/**
 * What someone must know of a table or view before writing SQL for it.
 *
 * @param definition a view's query; null for a table
 * @param snapshots null for a view, and for a table that holds no records
 */
public record TableDescription(
    String name,
    @Nullable String definition,
    List<DescribedColumn> columns,
    List<String> periods,
    @Nullable SnapshotEvidence snapshots,
    Set<String> sources) {

  /**
   * One column.
   *
   * @param doc the contract's description, or else the header that the column was made from
   * @param unit the currency, scale or percent sign that the files give its numbers
   */
  public record DescribedColumn(
      String name, String type, @Nullable String doc, @Nullable String unit) {}

  private static final ImmutableMap<String, String> LINEAGE =
      ImmutableMap.of(
          Lineage.FILE,
          "The file that the row came from",
          Lineage.SHEET,
          "The sheet; empty for a format without sheets",
          Lineage.ROW,
          "The row in the sheet",
          Lineage.PERIOD,
          "The period that the file or sheet reports on",
          Lineage.COLUMN,
          "The column of the cell that was unpivoted",
          Lineage.UNREAD,
          "By column, the text of each cell that did not fit its type and is null here");

  public static TableDescription of(
      Settings settings, WarehouseStatus status, String name, Duration timeLimit) {
    Optional<Table> stored;
    try (Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      stored = warehouse.tableNames().contains(name) ? warehouse.table(name) : Optional.empty();
    }
    Map<String, String> docs = docs(settings, name, stored);
    Optional<TableOverview> table = status.overview().table(name);
    try (QueryResult empty =
        Query.runReadOnly(settings, "from " + SqlText.name(name) + " limit 0", timeLimit)) {
      List<DescribedColumn> columns = new ArrayList<>();
      for (int at = 0; at < empty.columns().size(); at++) {
        String column = empty.columns().get(at);
        String type = empty.types().get(at);
        boolean isNumeric = type.matches("DOUBLE|BIGINT|DECIMAL.*");
        String unit =
            table.filter(found -> isNumeric).flatMap(found -> found.unit(column)).orElse(null);
        columns.add(new DescribedColumn(column, type, docs.get(column), unit));
      }
      return new TableDescription(
          name,
          settings.config().views().get(name),
          columns,
          table.stream().flatMap(t -> t.periods().stream()).map(Period::toString).toList(),
          stored.filter(KeyedTables::isCompanion).isPresent()
              ? SnapshotEvidence.VERSIONS
              : table
                  .map(found -> SnapshotEvidence.of(settings, found, columns, timeLimit))
                  .orElse(null),
          empty.tables());
    }
  }

  private static Map<String, String> docs(Settings settings, String name, Optional<Table> stored) {
    Map<String, String> docs = new HashMap<>(LINEAGE);
    stored.stream()
        .flatMap(table -> table.schema().columns().stream())
        .filter(column -> column.doc() != null)
        .forEach(column -> docs.put(column.name(), column.doc()));
    Stream.ofNullable(settings.config().contracts().get(name))
        .flatMap(contract -> contract.columns().values().stream())
        .forEach(
            rule ->
                docs.compute(
                    rule.name(),
                    (key, doc) -> rule.description() == null ? doc : rule.description()));
    return docs;
  }
}
