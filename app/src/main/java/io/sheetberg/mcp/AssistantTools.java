package io.sheetberg.mcp;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.ImmutableMap;
import io.sheetberg.conform.result.CautionKind;
import io.sheetberg.describe.RowTrace;
import io.sheetberg.describe.TableDescription;
import io.sheetberg.health.Caution;
import io.sheetberg.health.TableOverview;
import io.sheetberg.health.WarehouseStatus;
import io.sheetberg.keyed.KeyedTables;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.schema.RecordTables;
import io.sheetberg.query.Query;
import io.sheetberg.query.QueryResult;
import io.sheetberg.query.ResultText;
import io.sheetberg.settings.Settings;
import io.sheetberg.status.OverviewJson;
import io.sheetberg.terminal.TerminalText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What each tool answers. The configuration and the warehouse are looked at afresh for each call,
 * since an assistant keeps its server running for days. For one thread.
 */
final class AssistantTools {
  static final int MOST_ROWS = 500;
  static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  private static final int MOST_CHARACTERS = 100_000;

  /** A file can become late without any commit. */
  private static final Duration STATUS_LASTS = Duration.ofMinutes(1);

  private final Supplier<Settings> source;

  /** By generation and configuration; only the latest is kept. */
  private final Cache<List<Object>, Knowledge> known =
      CacheBuilder.newBuilder().maximumSize(1).expireAfterWrite(STATUS_LASTS).build();

  /** What has been worked out about one state of the warehouse. */
  private record Knowledge(
      Settings settings,
      WarehouseStatus status,
      List<String> tables,
      Map<String, TableDescription> descriptions) {
    TableDescription describe(String table) {
      return descriptions.computeIfAbsent(
          table, name -> TableDescription.of(settings, status, name, TIME_LIMIT));
    }

    /** Those of the tables, and of the tables whose companions they are. */
    List<Caution> cautions(Collection<String> names) {
      Set<String> concerned = new HashSet<>(names);
      List<Caution> unknownAmounts = new ArrayList<>();
      for (TableOverview table : status.overview().tables()) {
        if (!Collections.disjoint(KeyedTables.withAllCompanions(table.name()), names)) {
          concerned.add(table.name());
          if (table.rowsInvalid() > 0 && table.keptOut().isEmpty()) {
            unknownAmounts.add(invalidRows(table));
          }
        }
      }
      return Stream.concat(status.cautionsOf(concerned).stream(), unknownAmounts.stream()).toList();
    }

    /** {@code status} shows these as a count beside each table, which an answer does not have. */
    private static Caution invalidRows(TableOverview table) {
      return Caution.of(
          CautionKind.AMOUNT_KEPT_OUT,
          table.name(),
          "%s lacks %s with no readable amount. See %s%s."
              .formatted(
                  table.name(),
                  TerminalText.count(table.rowsInvalid(), "invalid row"),
                  table.name(),
                  RecordTables.INVALID));
    }
  }

  AssistantTools(Supplier<Settings> source) {
    this.source = source;
  }

  ToolAnswer listTables() {
    Knowledge now = knowledge();
    List<Map<String, Object>> tables = new ArrayList<>();
    for (TableOverview table : now.status().overview().tables()) {
      tables.add(
          ImmutableMap.of(
              "name", table.name(),
              "files", table.files(),
              "rows", table.rowsValid(),
              "invalid_rows", table.rowsInvalid(),
              "periods", table.periodRange()));
    }
    List<String> others =
        now.tables().stream()
            .filter(name -> now.status().overview().table(name).isEmpty())
            .toList();
    return new ToolAnswer(
        ImmutableMap.of(
            "tables", tables, "views", now.settings().config().views(), "other_tables", others),
        now.status().cautions(),
        List.of());
  }

  ToolAnswer describeTable(String name) {
    Knowledge now = knowledge();
    TableDescription table = now.describe(name.toLowerCase(Locale.ROOT));
    return new ToolAnswer(table, now.cautions(table.sources()), snapshots(now, table.sources()));
  }

  ToolAnswer query(String sql) {
    Knowledge now = knowledge();
    Map<String, Object> data = new LinkedHashMap<>();
    Set<String> tables;
    try (QueryResult result = Query.runReadOnly(now.settings(), sql, TIME_LIMIT)) {
      List<List<@Nullable Object>> rows = new ArrayList<>();
      List<@Nullable Object> row = result.next();
      for (long size = 0; row != null && rows.size() < MOST_ROWS; row = result.next()) {
        size += ResultText.json(row).length();
        if (size > MOST_CHARACTERS) {
          break;
        }
        rows.add(row);
      }
      data.put("columns", result.columns());
      data.put("rows", rows);
      data.put("truncated", row != null);
      tables = result.tables();
    }
    return new ToolAnswer(data, now.cautions(tables), snapshots(now, tables));
  }

  ToolAnswer status() {
    Knowledge now = knowledge();
    return new ToolAnswer(OverviewJson.counts(now.status()), now.status().cautions(), List.of());
  }

  ToolAnswer traceRow(RowTrace.RowAddress address) {
    Knowledge now = knowledge();
    RowTrace trace = RowTrace.of(now.settings(), address, TIME_LIMIT);
    return new ToolAnswer(trace, now.cautions(trace.tables()), List.of());
  }

  private static List<TableDescription> snapshots(Knowledge now, Set<String> tables) {
    return tables.stream().map(now::describe).toList();
  }

  private Knowledge knowledge() {
    Settings settings = source.get();
    try (Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      List<Object> key = List.of(Journal.generation(warehouse), settings.configText());
      return known
          .asMap()
          .computeIfAbsent(
              key,
              unused ->
                  new Knowledge(
                      settings,
                      WarehouseStatus.read(warehouse, settings.config()),
                      warehouse.tableNames(),
                      new HashMap<>()));
    }
  }
}
