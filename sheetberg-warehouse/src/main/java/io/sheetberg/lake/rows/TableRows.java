package io.sheetberg.lake.rows;

import com.google.common.collect.ImmutableList;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.StagedFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.BaseCombinedScanTask;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.encryption.InputFilesDecryptor;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.flink.FlinkRowData;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.flink.data.FlinkParquetReaders;
import org.apache.iceberg.flink.source.RowDataFileScanTaskReader;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.CloseableIterator;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.Types;

/** Reads rows of tables and of staged files. A row is valid only until the next is handed over. */
public final class TableRows {
  private TableRows() {}

  /** All of a table's data files. */
  public static List<FileScanTask> plan(Table table) {
    return plan(table, Expressions.alwaysTrue());
  }

  /** The data files that may hold rows that match. Each is then read whole. */
  public static List<FileScanTask> plan(Table table, Expression filter) {
    return plan(table.newScan(), filter);
  }

  /** As {@link #plan(Table, Expression)}, with each file's bounds of {@code source_file}. */
  public static List<FileScanTask> planWithSources(Table table, Expression filter) {
    return plan(table.newScan().includeColumnStats(List.of(Lineage.FILE)), filter);
  }

  private static List<FileScanTask> plan(TableScan scan, Expression filter) {
    if (scan.table().currentSnapshot() == null) {
      return List.of();
    }
    try (CloseableIterable<FileScanTask> tasks =
        scan.filter(filter).ignoreResiduals().planFiles()) {
      return ImmutableList.copyOf(tasks);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      throw DataFileChecks.isMissingFile(e)
          ? DamagedTableException.lostManifest(scan.table(), e)
          : e;
    }
  }

  /** Every row of the data files that may hold rows that match. */
  public static void read(
      Table table, Expression filter, Schema projection, Consumer<RowData> rows) {
    plan(table, filter).forEach(task -> read(table, task, projection, rows));
  }

  /** A data file's rows, less those that another engine has deleted. */
  public static void read(
      Table table, FileScanTask task, Schema projection, Consumer<RowData> rows) {
    RowDataFileScanTaskReader reader =
        new RowDataFileScanTaskReader(table.schema(), projection, null, true, List.of());
    InputFilesDecryptor inputs =
        new InputFilesDecryptor(new BaseCombinedScanTask(task), table.io(), table.encryption());
    try (CloseableIterator<RowData> iterator = reader.open(task, inputs)) {
      iterator.forEachRemaining(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (RuntimeException e) {
      DataFileChecks.requireIntact(table, task.file());
      throw e;
    }
  }

  public static void read(FileIO files, StagedFile file, Consumer<RowData> rows) {
    try (CloseableIterable<RowData> iterable =
        Parquet.read(files.newInputFile(file.location()))
            .project(file.schema())
            .createReaderFunc(type -> FlinkParquetReaders.buildReader(file.schema(), type))
            .reuseContainers()
            .build()) {
      iterable.forEach(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Passes rows of one schema on in the columns of another, matched by name. */
  public static Consumer<RowData> arranging(Schema from, Schema to, Consumer<RowData> next) {
    RowData.FieldGetter[] getters =
        to.columns().stream()
            .map(column -> getter(from, column.name()))
            .toArray(RowData.FieldGetter[]::new);
    GenericRowData arranged = new GenericRowData(getters.length);
    return row -> {
      for (int column = 0; column < getters.length; column++) {
        arranged.setField(column, getters[column].getFieldOrNull(row));
      }
      next.accept(arranged);
    };
  }

  /** Reads a column from rows of a schema; a column that the schema lacks is null. */
  public static RowData.FieldGetter getter(Schema schema, String column) {
    Types.NestedField field = schema.asStruct().field(column);
    return field == null
        ? row -> null
        : FlinkRowData.createFieldGetter(
            FlinkSchemaUtil.convert(field.type()), schema.columns().indexOf(field));
  }
}
