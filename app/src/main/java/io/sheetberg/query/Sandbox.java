package io.sheetberg.query;

import com.google.common.collect.ImmutableSet;
import io.sheetberg.support.SetupException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What keeps an assistant's query from doing anything but read the tables. There are two guards:
 * the statement must parse as one query, and the engine is then locked to the tables' data files.
 */
final class Sandbox {
  /** The others read files, run further SQL or change the engine's state. */
  private static final ImmutableSet<String> TABLE_FUNCTIONS =
      ImmutableSet.of("range", "generate_series", "unnest", "json_each", "json_tree");

  private static final String MEMORY = "1GB";
  private static final String SPILL = "4GB";

  private Sandbox() {}

  static void requireQuery(ParsedSql sql) {
    if (sql.fault().isPresent()) {
      throw new SetupException("Cannot run this read-only: " + sql.fault().get() + ".");
    }
    for (String function : sql.tableFunctions()) {
      if (!TABLE_FUNCTIONS.contains(function)) {
        throw new SetupException(
            "Cannot run this read-only: a query reads the warehouse's tables, and may not call %s."
                .formatted(function));
      }
    }
  }

  /** The archive is not among the files: it holds cells that the tables leave out on purpose. */
  static void lock(Engine engine, List<Path> dataFiles) throws SQLException {
    String allowed =
        dataFiles.stream()
            .flatMap(file -> Stream.of(file.toString(), TableViews.escapeGlob(file)).distinct())
            .map(SqlText::literal)
            .collect(Collectors.joining(", "));
    engine.execute("set allowed_paths = [" + allowed + "]::varchar[]");
    engine.execute("set memory_limit = " + SqlText.literal(MEMORY));
    engine.execute("set max_temp_directory_size = " + SqlText.literal(SPILL));
    engine.execute("set autoload_known_extensions = false");
    engine.execute("set enable_external_access = false");
    engine.execute("set lock_configuration = true");
  }
}
