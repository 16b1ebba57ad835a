package io.sheetberg.query;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import io.sheetberg.contract.Config;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.journal.Journal;
import io.sheetberg.lake.rows.DamagedTableException;
import io.sheetberg.lake.rows.LocalSnapshots;
import io.sheetberg.support.SetupException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;

/**
 * An engine that is ready for one statement: it has a view of the present snapshot of each table
 * that the statement names, and the configured views over them.
 */
final class QuerySession {
  private static final ImmutableSet<String> ASKS_FOR_ALL =
      ImmutableSet.of("tables", "information_schema");

  private final Engine engine;
  private final ConfiguredViews views;
  private final List<String> allTables;
  private final Set<String> names;
  private final Map<String, Table> tables = new TreeMap<>();
  private final List<Path> dataFiles = new ArrayList<>();

  QuerySession(Engine engine, Warehouse warehouse, Config config, Set<String> words)
      throws SQLException {
    this.engine = engine;
    allTables = warehouse.tableNames();
    if (!allTables.contains(Journal.LEDGER)) {
      // Refuses a lost catalog, which would otherwise look like an empty warehouse.
      Journal.generation(warehouse, Optional.empty());
    }
    views = new ConfiguredViews(engine, config.views());
    names = views.withSources(words);
    if (words.stream().anyMatch(ASKS_FOR_ALL::contains)) {
      names.addAll(allTables);
      names.addAll(config.views().keySet());
    }
    for (String name : allTables) {
      if (names.contains(name)) {
        tables.put(
            name,
            warehouse.table(name).orElseThrow(() -> DamagedTableException.lostMetadata(name)));
      }
    }
  }

  /**
   * Creates the tables and views. A view that does not fit stops only a statement that reads it.
   */
  void prepare(String sql) throws SQLException {
    createTables(sql);
    Map<String, SetupException> failures = views.create(engine, names, allTables);
    if (!failures.isEmpty()) {
      failures.keySet().retainAll(namesRead(sql));
      if (!failures.isEmpty()) {
        throw failures.values().iterator().next();
      }
    }
  }

  /** Creates the tables without rows, and the views, and returns the failures of those. */
  Map<String, SetupException> createEmpty(Engine target) throws SQLException {
    for (Map.Entry<String, Table> table : tables.entrySet()) {
      target.execute(TableViews.emptyTable(table.getKey(), table.getValue().schema()));
    }
    return views.create(target, names, allTables);
  }

  /** The tables that a statement reads, itself or through views. */
  Set<String> tablesRead(String sql) throws SQLException {
    return Sets.intersection(tables.keySet(), namesRead(sql)).immutableCopy();
  }

  private Set<String> namesRead(String sql) throws SQLException {
    ParsedSql parsed = ParsedSql.of(engine, sql);
    return views.withSources(parsed.fault().isPresent() ? SqlText.words(sql) : parsed.tables());
  }

  List<Path> dataFiles() {
    return dataFiles;
  }

  private void createTables(String sql) throws SQLException {
    boolean isRemote = !tables.values().stream().allMatch(LocalSnapshots::isLocal);
    Optional<Map<String, ScanPlan.Need>> plan = isRemote ? plan(sql) : Optional.empty();
    for (Map.Entry<String, Table> table : tables.entrySet()) {
      Schema schema = table.getValue().schema();
      ScanPlan.Need need =
          plan.map(needs -> needs.getOrDefault(table.getKey(), ScanPlan.Need.NOTHING))
              .orElseGet(() -> ScanPlan.Need.all(schema));
      List<Path> files =
          LocalSnapshots.localFiles(
              table.getValue(), need.rows(), need.columns(), engine.scratch());
      dataFiles.addAll(files);
      engine.execute(TableViews.view(table.getKey(), schema, need.columns(), files));
    }
  }

  /** Planning may call a statement's table functions, so the planner can reach no file. */
  private Optional<Map<String, ScanPlan.Need>> plan(String sql) throws SQLException {
    try (Engine planner = new Engine()) {
      planner.execute("set enable_external_access = false");
      createEmpty(planner);
      return ScanPlan.of(planner, sql, Maps.transformValues(tables, Table::schema));
    }
  }
}
