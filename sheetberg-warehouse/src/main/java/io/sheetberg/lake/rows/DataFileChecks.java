package io.sheetberg.lake.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.Lineage;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.InclusiveMetricsEvaluator;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;

/** Tells about a data file what can be told without reading it. */
public final class DataFileChecks {
  /** Iceberg prunes no file by an {@code IN} of more values. */
  private static final int MOST_VALUES_IN_A_FILTER = 200;

  private DataFileChecks() {}

  /** Whether the file is there, with the size that it was written with. */
  public static boolean isIntact(FileIO files, ContentFile<?> file) {
    InputFile stored = files.newInputFile(file.location());
    return stored.exists() && stored.getLength() == file.fileSizeInBytes();
  }

  static void requireIntact(Table table, DataFile file) {
    if (!isIntact(table.io(), file)) {
      throw DamagedTableException.lostDataFile(table, file.location());
    }
  }

  /**
   * Those of a table's data files that are gone or cut short. One listing of its folder clears the
   * others, so that S3 is not asked about each.
   */
  public static List<DataFile> lost(Warehouse warehouse, String table, List<FileScanTask> tasks) {
    Map<String, Long> sizes = new HashMap<>();
    warehouse
        .filesOf(table)
        .forEach(file -> sizes.put(warehouse.home() + "/" + file.key(), file.size()));
    return tasks.stream()
        .map(FileScanTask::file)
        .filter(file -> sizes.getOrDefault(file.location(), -1L) != file.fileSizeInBytes())
        .filter(file -> !isIntact(warehouse.files(), file))
        .toList();
  }

  /**
   * Checks a table that the catalog lists.
   *
   * @throws DamagedTableException if it is the warehouse's own and has lost a file
   */
  public static void requireWhole(Warehouse warehouse, String name) {
    Table table = warehouse.table(name).orElseThrow(() -> DamagedTableException.lostMetadata(name));
    if (warehouse.owns(table)) {
      List<DataFile> lost = lost(warehouse, name, TableRows.plan(table));
      if (!lost.isEmpty()) {
        throw DamagedTableException.lostDataFile(table, lost.get(0).location());
      }
    }
  }

  /** Whether a failure to read a table comes from a file that is not there. */
  public static boolean isMissingFile(Throwable failure) {
    return Throwables.getCausalChain(failure).stream()
        .anyMatch(NotFoundException.class::isInstance);
  }

  /** A filter for the rows of some source files that prunes data files, however many they are. */
  public static Expression fromSources(Collection<String> sources) {
    return Lists.partition(List.copyOf(sources), MOST_VALUES_IN_A_FILTER).stream()
        .<Expression>map(some -> Expressions.in(Lineage.FILE, some))
        .reduce(Expressions.alwaysFalse(), Expressions::or);
  }

  /** Whether a data file may have rows of a source file, by the bounds in its manifest. */
  public static boolean mayHold(Table table, DataFile file, String source) {
    return new InclusiveMetricsEvaluator(table.schema(), Expressions.equal(Lineage.FILE, source))
        .eval(file);
  }

  /** The one source file of all a data file's rows, if the bounds in its manifest show that. */
  public static Optional<String> onlySource(Table table, DataFile file) {
    int column = table.schema().findField(Lineage.FILE).fieldId();
    if (file.lowerBounds() == null
        || file.upperBounds() == null
        || file.nullValueCounts() == null) {
      return Optional.empty();
    }
    ByteBuffer lowest = file.lowerBounds().get(column);
    if (lowest == null
        || !lowest.equals(file.upperBounds().get(column))
        || !Objects.equals(file.nullValueCounts().get(column), 0L)) {
      return Optional.empty();
    }
    return Optional.of(UTF_8.decode(lowest.duplicate()).toString());
  }
}
