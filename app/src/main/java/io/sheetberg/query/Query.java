package io.sheetberg.query;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.settings.Settings;
import io.sheetberg.support.SetupException;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs SQL on a warehouse's tables and configured views, in an embedded DuckDB. */
public final class Query {
  /** Changes when a statement creates, replaces or drops a view or a table. */
  private static final String CREATED =
      "select [(select list(view_oid order by view_oid) from duckdb_views() where not internal), (select list(table_oid order by table_oid) from duckdb_tables())]::varchar";

  private Query() {}

  /** Runs a user's own statement, which may also read and write that user's files. */
  public static QueryResult run(Settings settings, String sql) {
    return open(
        settings,
        sql,
        engine -> {},
        (engine, session) -> {
          String before = engine.value(CREATED);
          Statement statement = engine.statement();
          if (statement.execute(sql)) {
            return statement.getResultSet();
          }
          if (!before.equals(engine.value(CREATED))) {
            throw new SetupException(
                "`sheetberg sql` keeps nothing that a statement creates or drops. To keep a query, put it under `views` in sheetberg.yaml, as in\n  views: {monthly: \"select source_period, sum(amount) as amount from sales group by 1\"}");
          }
          return null;
        });
  }

  /** Runs a query that can only read the tables, and stops it after some time. */
  public static QueryResult runReadOnly(Settings settings, String sql, Duration timeLimit) {
    return open(
        settings,
        sql,
        engine -> Sandbox.requireQuery(ParsedSql.of(engine, sql)),
        (engine, session) -> {
          Sandbox.lock(engine, session.dataFiles());
          Statement statement = engine.statement();
          engine.stopAfter(statement, timeLimit);
          return statement.executeQuery(sql);
        });
  }

  /** Writes a query's rows as Parquet, with their own types, and returns how many there are. */
  static long writeParquet(Settings settings, String sql, Path file) {
    Execution copy =
        (engine, session) -> {
          engine.execute("create table sheetberg_output as " + sql);
          engine.execute(
              "copy sheetberg_output to %s (format parquet, compression zstd)"
                  .formatted(SqlText.literal(file.toString())));
          return engine.statement().executeQuery("select count(*) from sheetberg_output");
        };
    try (QueryResult count = open(settings, sql, engine -> {}, copy)) {
      return Long.parseLong(String.valueOf(Objects.requireNonNull(count.next()).get(0)));
    }
  }

  /** Why each configured view that does not fit the tables as they are now cannot be used. */
  public static List<String> viewFaults(Settings settings) {
    Set<String> views = settings.config().views().keySet();
    if (views.isEmpty()) {
      return List.of();
    }
    Engine engine = new Engine();
    try (engine;
        Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      QuerySession session = new QuerySession(engine, warehouse, settings.config(), views);
      return session.createEmpty(engine).values().stream().map(Throwable::getMessage).toList();
    } catch (SQLException e) {
      throw engine.explain(e, List.of());
    }
  }

  private interface Precondition {
    void check(Engine engine) throws SQLException;
  }

  private interface Execution {
    @Nullable ResultSet run(Engine engine, QuerySession session) throws SQLException;
  }

  /** The result owns the engine, and the caller closes the result. */
  private static QueryResult open(
      Settings settings, String sql, Precondition precondition, Execution execution) {
    Engine engine = new Engine();
    List<String> known = new ArrayList<>();
    QueryResult result = null;
    try (Warehouse warehouse = Warehouse.open(settings.warehouse())) {
      known.addAll(warehouse.tableNames());
      known.addAll(settings.config().views().keySet());
      precondition.check(engine);
      QuerySession session =
          new QuerySession(engine, warehouse, settings.config(), SqlText.words(sql));
      session.prepare(sql);
      Set<String> tables = session.tablesRead(sql);
      result = new QueryResult(execution.run(engine, session), tables, engine);
      return result;
    } catch (SQLException e) {
      throw engine.explain(e, known);
    } finally {
      if (result == null) {
        engine.close();
      }
    }
  }
}
