package io.sheetberg.query;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import io.sheetberg.lake.rows.LocalSnapshots;
import io.sheetberg.support.SetupException;
import io.sheetberg.support.Threads;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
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

  public static void run(WarehouseSpec spec, String sql, ResultFormat format, PrintWriter out)
      throws SQLException, IOException {
    Path scratch = Files.createTempDirectory("sheetberg-");
    // DuckDB and the catalog take about as long to start, so they start together.
    FutureTask<Connection> engine = new FutureTask<>(() -> connect(scratch));
    new Thread(engine, "sheetberg-duckdb").start();
    try (Warehouse warehouse = Warehouse.open(spec)) {
      List<String> tables = warehouse.tableNames();
      List<String> views = new ArrayList<>();
      for (String name : mentioned(tables, sql)) {
        warehouse
            .table(name)
            .ifPresent(
                table ->
                    views.add(
                        Views.create(
                            name, table.schema(), LocalSnapshots.localFiles(table, scratch))));
      }
      try (Connection connection = Threads.await(engine);
          Statement statement = connection.createStatement()) {
        for (String view : views) {
          statement.execute(view);
        }
        execute(statement, sql, tables, format, out);
      }
    } finally {
      MoreFiles.deleteRecursively(scratch, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  private static void execute(
      Statement statement, String sql, List<String> tables, ResultFormat format, PrintWriter out)
      throws IOException {
    try {
      if (statement.execute(sql)) {
        try (ResultSet result = statement.getResultSet()) {
          format.print(new Result(result), out);
        }
      }
    } catch (SQLException e) {
      String message =
          String.valueOf(e.getMessage()).replaceFirst("^.*pending query result\\nError: ", "");
      // DuckDB's driver passes these on as the query's own faults.
      if (message.startsWith("Invalid Error: Java heap space")) {
        throw new OutOfMemoryError(message);
      }
      if (message.startsWith("Out of Memory Error")) {
        throw new IllegalStateException(message, e);
      }
      int missing = message.indexOf(" does not exist!");
      throw new SetupException(
          missing > 0 && message.contains("Table with name")
              ? message.substring(message.indexOf("Table with name"), missing)
                  + " does not exist. The tables are: "
                  + String.join(", ", tables)
              : message);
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
