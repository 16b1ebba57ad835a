package io.sheetberg.query;

import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.lake.rows.LocalSnapshots;
import io.sheetberg.support.SetupException;
import io.sheetberg.support.Threads;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.duckdb.DuckDBDriver;

/** Runs a user's SQL in an embedded DuckDB, over views of the tables' present snapshots. */
public final class Query {
  private static final Pattern WORD = Pattern.compile("\\w+");
  private static final Set<String> ASKS_FOR_ALL = Set.of("tables", "information_schema");

  private Query() {}

  /** The caller closes the result, which ends the engine. */
  public static QueryResult run(WarehouseSpec spec, String sql) throws IOException {
    Path scratch = Files.createTempDirectory("sheetberg-");
    Closer resources = Closer.create();
    resources.register(
        () -> MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE));
    // DuckDB and the catalog take about as long to start, so they start together.
    FutureTask<Connection> engine = new FutureTask<>(() -> connect(scratch));
    new Thread(engine, "sheetberg-duckdb").start();
    List<String> tables = List.of();
    boolean isHandedOver = false;
    try (Warehouse warehouse = Warehouse.open(spec)) {
      tables = warehouse.tableNames();
      List<String> views = new ArrayList<>();
      for (String name : mentioned(tables, sql)) {
        warehouse
            .table(name)
            .map(
                table ->
                    TableViews.create(
                        name, table.schema(), LocalSnapshots.localFiles(table, scratch)))
            .ifPresent(views::add);
      }
      Connection connection = Threads.await(engine);
      resources.register(() -> close(connection));
      Statement statement = connection.createStatement();
      for (String view : views) {
        statement.execute(view);
      }
      QueryResult result =
          new QueryResult(statement.execute(sql) ? statement.getResultSet() : null, resources);
      isHandedOver = true;
      return result;
    } catch (SQLException e) {
      throw explain(e, tables);
    } finally {
      if (!isHandedOver) {
        resources.close();
      }
    }
  }

  /** DuckDB's failure, as the user's mistake or as a lack of memory. */
  static RuntimeException explain(SQLException failure, List<String> tables) {
    String message =
        String.valueOf(failure.getMessage()).replaceFirst("^.*pending query result\\nError: ", "");
    if (message.startsWith("Invalid Error: Java heap space")) {
      throw new OutOfMemoryError(message);
    }
    if (message.startsWith("Out of Memory Error")) {
      return new IllegalStateException(message, failure);
    }
    int missing = message.indexOf(" does not exist!");
    return new SetupException(
        missing > 0 && message.contains("Table with name")
            ? message.substring(message.indexOf("Table with name"), missing)
                + " does not exist. The tables are: "
                + String.join(", ", tables)
            : message);
  }

  private static void close(Connection connection) throws IOException {
    try {
      connection.close();
    } catch (SQLException e) {
      throw new IOException("Cannot stop DuckDB", e);
    }
  }

  private static List<String> mentioned(List<String> tables, String sql) {
    Set<String> words =
        WORD.matcher(sql.toLowerCase(Locale.ROOT))
            .results()
            .map(MatchResult::group)
            .collect(Collectors.toSet());
    boolean wantsAll = words.stream().anyMatch(ASKS_FOR_ALL::contains);
    return tables.stream().filter(table -> wantsAll || words.contains(table)).toList();
  }

  private static Connection connect(Path scratch) throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("temp_directory", scratch.resolve("spill").toString());
    settings.setProperty("jdbc_stream_results", "true");
    return new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }
}
