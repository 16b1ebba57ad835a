package io.sheetberg.keyed;

import io.sheetberg.lake.journal.KeyedUpdate;
import io.sheetberg.lake.journal.TableChange;
import io.sheetberg.lake.rows.DataFileWriter;
import io.sheetberg.lake.rows.RowSelection;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.rows.TableRows;
import io.sheetberg.lake.schema.TableDefaults;
import io.sheetberg.lake.schema.TableShape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.Table;

/** The new rows of one table, staged in data files that are small enough to be cheap to rewrite. */
final class KeyedOutput implements Consumer<RowData> {
  /** Changing one key rewrites its whole data file, as there are no delete files. */
  private static final String FILE_ROWS = "100000";

  /** Stands for the source files, of which a data file sorted by key may have thousands. */
  private static final String ANY_SOURCE = "*";

  private final TableShape shape;
  private final String fileRows;
  private final DataFileWriter writer;
  private final Consumer<RowData> rows;

  KeyedOutput(TableCache tables, TableShape shape) {
    Optional<Table> existing = tables.table(shape.table());
    this.shape = shape;
    this.fileRows =
        existing.map(table -> table.properties().get(TableDefaults.FILE_ROWS)).orElse(FILE_ROWS);
    DataFileWriter files =
        DataFileWriter.forShape(tables.warehouse(), shape, existing)
            .withFileRows(Integer.parseInt(fileRows));
    this.writer = files;
    this.rows =
        TableRows.arranging(shape.schema(), files.schema(), row -> files.write(ANY_SOURCE, row));
  }

  /** Takes a row that starts with the shape's columns. */
  @Override
  public void accept(RowData row) {
    rows.accept(row);
  }

  TableChange change(boolean rebuild, RowSelection removed, KeyedUpdate update) {
    List<TableChange.Addition> added =
        writer.finish().stream()
            .map(file -> new TableChange.Addition(file, RowSelection.NONE))
            .toList();
    Map<String, String> properties = new HashMap<>(update.properties());
    properties.put(TableDefaults.FILE_ROWS, fileRows);
    return new TableChange(shape, rebuild, removed, added)
        .with(new KeyedUpdate(update.replaced(), properties));
  }
}
