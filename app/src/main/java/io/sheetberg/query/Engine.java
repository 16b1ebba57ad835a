package io.sheetberg.query;

import com.fasterxml.jackson.databind.JsonNode;
import io.sheetberg.support.Json;
import io.sheetberg.support.SetupException;
import io.sheetberg.support.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collection;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An embedded DuckDB in memory, with a scratch folder. Closing it removes both. */
final class Engine implements AutoCloseable {
  private final Path scratch;
  private final FutureTask<Connection> connection;
  private Future<?> deadline = CompletableFuture.completedFuture(null);
  private volatile @Nullable Duration exceededLimit;

  /** DuckDB and a catalog take about as long to start, so this one starts in the background. */
  Engine() {
    try {
      scratch = Files.createTempDirectory("sheetberg-").toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    connection = new FutureTask<>(this::connect);
    new Thread(connection, "sheetberg-duckdb").start();
  }

  Path scratch() {
    return scratch;
  }

  Statement statement() throws SQLException {
    return Threads.await(connection).createStatement();
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = statement()) {
      statement.execute(sql);
    }
  }

  /** The first value of a query, as text. */
  String value(String sql) throws SQLException {
    try (Statement statement = statement();
        ResultSet result = statement.executeQuery(sql)) {
      result.next();
      return result.getString(1);
    }
  }

  /** The value of an expression that gives JSON. */
  JsonNode json(String expression) throws SQLException {
    return Json.read(value("select " + expression), JsonNode.class);
  }

  /** Interrupts a statement, also while its rows are being fetched, once the time is up. */
  void stopAfter(Statement statement, Duration limit) {
    deadline =
        CompletableFuture.runAsync(
            () -> {
              exceededLimit = limit;
              try {
                statement.cancel();
              } catch (SQLException e) {
                LoggerFactory.getLogger(Engine.class).info("The query has ended already", e);
              }
            },
            CompletableFuture.delayedExecutor(limit.toMillis(), TimeUnit.MILLISECONDS));
  }

  /** An interrupted result may just end, and must not be taken for a whole one. */
  void requireTimeLeft() {
    Duration limit = exceededLimit;
    if (limit != null) {
      throw new SetupException(
          "The query was stopped after %s s. Filter or aggregate it further."
              .formatted(limit.toSeconds()));
    }
  }

  @Override
  public void close() {
    deadline.cancel(false);
    try {
      Threads.await(connection).close();
    } catch (SQLException e) {
      throw new IllegalStateException("Cannot stop DuckDB", e);
    } finally {
      FileUtils.deleteQuietly(scratch.toFile());
    }
  }

  /** DuckDB's failure, as the user's mistake or as a lack of memory. */
  RuntimeException explain(SQLException failure, Collection<String> tables) {
    requireTimeLeft();
    String message = message(failure);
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

  private static String message(SQLException failure) {
    return String.valueOf(failure.getMessage())
        .replaceFirst("^.*pending query result\\nError: ", "");
  }

  private Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("temp_directory", scratch.resolve("spill").toString());
    settings.setProperty("jdbc_stream_results", "true");
    return new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }
}
