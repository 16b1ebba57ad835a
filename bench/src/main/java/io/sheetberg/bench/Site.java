package io.sheetberg.bench;

import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.catalog.WarehouseSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/** A new landing area, configuration and warehouse, used through {@code ./sheetberg}. */
final class Site implements AutoCloseable {
  private static final Path FOLDER = Path.of("bench", "target", "site").toAbsolutePath();
  private static final String DATABASE = "bench";

  private @Nullable Warehouse warehouse;

  /** {@code contracts} are lines under {@code tables}. */
  Site(List<String> contracts) throws IOException {
    Inputs.delete(FOLDER);
    Files.createDirectories(landing());
    Files.writeString(
        FOLDER.resolve("sheetberg.yaml"),
        "landing: landing\ndatabase: "
            + DATABASE
            + "\ntables:\n  "
            + String.join("\n  ", contracts));
  }

  /** Claims the folder that has the table's name. */
  static String contract(String table, String settings) {
    return table + ": {files: \"" + table + "/**\", " + settings + "}";
  }

  Path landing() {
    return FOLDER.resolve("landing");
  }

  /** An empty folder for a peer to write in. */
  Path output() throws IOException {
    Inputs.delete(FOLDER.resolve("peer"));
    return Files.createDirectory(FOLDER.resolve("peer"));
  }

  /** Makes a file appear whole, as a finished upload does. */
  void drop(Path file, String path) throws IOException {
    Path target = landing().resolve(path);
    Files.createDirectories(target.getParent());
    Files.move(Files.copy(file, FOLDER.resolve("upload")), target, StandardCopyOption.ATOMIC_MOVE);
  }

  ProcessBuilder command(String... arguments) {
    List<String> words = new ArrayList<>(List.of(arguments));
    words.add(0, Path.of("sheetberg").toAbsolutePath().toString());
    return new ProcessBuilder(words).directory(FOLDER.toFile());
  }

  /** The seconds that a command takes, as a whole process. */
  double run(String... arguments) throws IOException, InterruptedException {
    return Command.run(command(arguments)).seconds();
  }

  /** The one row that a query gives, with commas between its values. */
  String sql(String query) throws IOException, InterruptedException {
    return Command.run(command("sql", "--format", "csv", query)).output().lines().toList().get(1);
  }

  /** The rows that a query of the table would find now. */
  long rows(String table) {
    return total(table, SnapshotSummary.TOTAL_RECORDS_PROP);
  }

  long dataFiles(String table) {
    return total(table, SnapshotSummary.TOTAL_DATA_FILES_PROP);
  }

  /** The rows in the data files that the table's last commit replaced. */
  long rowsLastRemoved(String table) {
    return total(table, SnapshotSummary.DELETED_RECORDS_PROP);
  }

  long bytesLastRemoved(String table) {
    return total(table, SnapshotSummary.REMOVED_FILE_SIZE_PROP);
  }

  long bytes(String table) {
    return total(table, SnapshotSummary.TOTAL_FILE_SIZE_PROP);
  }

  @Override
  public void close() {
    if (warehouse != null) {
      warehouse.close();
    }
  }

  private long total(String table, String property) {
    Path location = FOLDER.resolve("warehouse");
    if (warehouse == null && Files.isDirectory(location.resolve("archive"))) {
      warehouse = Warehouse.open(new WarehouseSpec(location.toString(), Map.of(), DATABASE));
    }
    return Optional.ofNullable(warehouse)
        .flatMap(open -> open.table(table))
        .map(Table::currentSnapshot)
        .map(snapshot -> Long.valueOf(snapshot.summary().getOrDefault(property, "0")))
        .orElse(0L);
  }
}
