package io.sheetberg.lake.rows;

import io.sheetberg.lake.catalog.FolderFileIO;
import io.sheetberg.support.Threads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.flink.data.FlinkParquetWriters;
import org.apache.iceberg.io.FileAppender;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;

/**
 * A table's present rows as plain Parquet files on this machine, for an engine that knows no
 * Iceberg.
 */
public final class LocalSnapshots {
  private LocalSnapshots() {}

  /** Whether the table's own files can be read where they are. */
  public static boolean isLocal(Table table) {
    return table.io() instanceof FolderFileIO;
  }

  /**
   * The table's own files where that is enough, and otherwise copies in a scratch folder.
   *
   * @param rows leaves out the files that cannot hold such a row
   * @param columns the only ones that are sure to be in a copy
   */
  public static List<Path> localFiles(
      Table table, Expression rows, Set<String> columns, Path scratch) {
    Set<Integer> fieldIds =
        table.schema().columns().stream()
            .filter(column -> columns.contains(column.name()))
            .map(Types.NestedField::fieldId)
            .collect(Collectors.toSet());
    return Threads.map(
        "download",
        8,
        TableRows.plan(table, rows),
        task -> localFile(table, task, fieldIds, scratch.resolve(UUID.randomUUID() + ".parquet")));
  }

  private static Path localFile(Table table, FileScanTask task, Set<Integer> fieldIds, Path copy) {
    try {
      if (!task.deletes().isEmpty() || task.file().format() != FileFormat.PARQUET) {
        rewrite(table, task, copy);
      } else if (table.io() instanceof FolderFileIO folder) {
        DataFileChecks.requireIntact(table, task.file());
        return folder.path(task.file().location());
      } else {
        PartialParquet.fetch(
            table.io().newInputFile(task.file()), task.file().fileSizeInBytes(), fieldIds, copy);
      }
      return copy;
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + task.file().location() + ": " + e, e);
    } catch (NotFoundException e) {
      throw DamagedTableException.lostDataFile(table, task.file().location());
    }
  }

  private static void rewrite(Table table, FileScanTask task, Path copy) throws IOException {
    try (FileAppender<RowData> rows =
        Parquet.write(org.apache.iceberg.Files.localOutput(copy.toFile()))
            .forTable(table)
            .createWriterFunc(
                type ->
                    FlinkParquetWriters.buildWriter(FlinkSchemaUtil.convert(table.schema()), type))
            .build()) {
      TableRows.read(table, task, table.schema(), rows::add);
    }
  }
}
