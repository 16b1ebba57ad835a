package io.sheetberg.lake.rows;

import io.sheetberg.lake.schema.StagedFile;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;

/** Copies rows from data files into new ones that have a table's present columns and partitions. */
public final class RowCopier {
  private final Table table;
  private final DataFileWriter writer;

  public RowCopier(Table table) {
    this.table = table;
    this.writer = DataFileWriter.forTable(table);
  }

  public void copy(FileScanTask task, RowSelection leftOut) {
    TableRows.read(table, task, table.schema(), copying(table.schema(), leftOut));
  }

  public void copy(FileScanTask task, KeySelection leftOut) {
    TableRows.read(
        table, task, table.schema(), copying(table.schema(), leftOut.matcher(table.schema())));
  }

  public void copy(StagedFile file, RowSelection leftOut) {
    TableRows.read(table.io(), file, copying(file.schema(), leftOut));
  }

  public List<DataFile> finish() {
    return writer.finish().stream().map(file -> file.dataFile(table.spec())).toList();
  }

  private Consumer<RowData> copying(Schema from, RowSelection leftOut) {
    return copying(from, leftOut.sources().isEmpty() ? row -> false : leftOut.matcher(from));
  }

  private Consumer<RowData> copying(Schema from, Predicate<RowData> isLeftOut) {
    Consumer<RowData> write =
        TableRows.arranging(from, table.schema(), row -> writer.write("", row));
    return row -> {
      if (!isLeftOut.test(row)) {
        write.accept(row);
      }
    };
  }
}
