package io.sheetberg.lake.rows;

import com.google.common.collect.ImmutableSet;
import com.google.common.hash.Hashing;
import io.sheetberg.lake.catalog.Warehouse;
import io.sheetberg.lake.schema.Lineage;
import io.sheetberg.lake.schema.StagedFile;
import io.sheetberg.lake.schema.TableDefaults;
import io.sheetberg.lake.schema.TableShape;
import io.sheetberg.parquet.ColumnBatch;
import io.sheetberg.parquet.ParquetFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.apache.flink.table.data.RowData;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.flink.FlinkSchemaUtil;
import org.apache.iceberg.flink.RowDataWrapper;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows of one table into Parquet files, one for each partition. Only so many files can be
 * open, so the rows of further partitions are set aside in a few files and written afterwards.
 */
public final class DataFileWriter {
  private static final int MOST_OPEN_FILES = 24;
  private static final int OVERFLOW_FILES = 8;

  /** A row group is held in memory, so each further open file gets a smaller one. */
  private static final int ROW_GROUP_BYTES = 24 << 20;

  /** Limits how much a correction has to rewrite. */
  private static final int MOST_ROWS_IN_FILE = 8_000_000;

  /** Ends a file of a wide table before its footer takes much memory. */
  private static final int MOST_COLUMN_CHUNKS = 30_000;

  private static final ImmutableSet<String> SAME_IN_A_BATCH =
      ImmutableSet.of(Lineage.FILE, Lineage.SHEET, Lineage.PERIOD);

  private final String table;
  private final FileIO files;
  private final String location;
  private final Map<String, String> properties;
  private final Schema schema;
  private final PartitionSpec spec;
  private final PartitionKey partition;
  private final RowDataWrapper struct;
  private final Map<PartitionKey, OpenFile> open = new LinkedHashMap<>();
  private final Map<Integer, DataFileWriter> overflow = new HashMap<>();
  private int overflowPass;
  private final List<StagedFile> written = new ArrayList<>();
  private int fileRows;
  private @Nullable OpenFile current;

  private DataFileWriter(
      String table,
      FileIO files,
      String location,
      Map<String, String> properties,
      Schema schema,
      PartitionSpec spec) {
    this.table = table;
    this.files = files;
    this.location = location;
    this.properties = properties;
    this.schema = schema;
    this.spec = spec;
    this.fileRows =
        PropertyUtil.propertyAsInt(properties, TableDefaults.FILE_ROWS, MOST_ROWS_IN_FILE);
    this.partition = new PartitionKey(spec, schema);
    this.struct = new RowDataWrapper(FlinkSchemaUtil.convert(schema), schema.asStruct());
  }

  /** For rows of a shape, in a table that may lack some of its columns or not exist yet. */
  public static DataFileWriter forShape(
      Warehouse warehouse, TableShape shape, Optional<Table> existing) {
    Optional<Table> own = existing.filter(warehouse::owns);
    Schema schema = own.map(shape::schemaIn).orElse(shape.schema());
    PartitionSpec spec =
        own.isPresent() && shape.partitionBy().isEmpty()
            ? own.get().spec().toUnbound().bind(schema)
            : shape.spec(schema);
    return new DataFileWriter(
        shape.table(),
        warehouse.files(),
        own.map(Table::location).orElse(warehouse.location(shape.table())),
        own.map(Table::properties).orElse(TableDefaults.PROPERTIES),
        schema,
        spec);
  }

  /** For whole rows of a table. */
  static DataFileWriter forTable(Table table) {
    return new DataFileWriter(
        table.name(),
        table.io(),
        table.location(),
        table.properties(),
        table.schema(),
        table.spec());
  }

  /** For a table that is yet to get its {@link TableDefaults#FILE_ROWS}. */
  public DataFileWriter withFileRows(int most) {
    fileRows = most;
    return this;
  }

  /** The layout of the rows that {@link #write} takes. */
  public Schema schema() {
    return schema;
  }

  /** Writes a row of a source file. The row may be reused afterwards. */
  public void write(String sourceFile, RowData row) {
    OpenFile file = fileFor(row);
    if (file == null) {
      setAside(row);
      return;
    }
    file.parquet.add(row);
    added(file, sourceFile);
  }

  /** Writes rows of a source file: as whole columns if they all go to one data file. */
  public void write(String sourceFile, ColumnBatch batch) {
    OpenFile file = fileFor(batch);
    if (file == null) {
      batch.forEach(schema, row -> write(sourceFile, row));
      return;
    }
    file.parquet.add(batch);
    added(file, sourceFile);
  }

  /** Closes the files, and returns all that were written. */
  public List<StagedFile> finish() {
    List.copyOf(open.values()).forEach(this::finish);
    List<StagedFile> aside =
        overflow.values().stream().flatMap(writer -> writer.finish().stream()).toList();
    overflow.clear();
    RowData.FieldGetter source = TableRows.getter(schema, Lineage.FILE);
    for (StagedFile file : aside) {
      overflowPass++;
      TableRows.read(files, file, row -> write(String.valueOf(source.getFieldOrNull(row)), row));
      files.deleteFile(file.location());
      finish();
    }
    return List.copyOf(written);
  }

  private @Nullable OpenFile fileFor(RowData row) {
    if (spec.isPartitioned()) {
      partition.partition(struct.wrap(row));
    }
    return fileForPartition();
  }

  /** Null unless the batch lies in one partition, as it does if lineage alone decides that. */
  private @Nullable OpenFile fileFor(ColumnBatch batch) {
    if (!spec.isPartitioned()) {
      return fileForPartition();
    }
    boolean isOnePartition =
        spec.fields().stream()
            .allMatch(field -> SAME_IN_A_BATCH.contains(schema.findColumnName(field.sourceId())));
    return isOnePartition ? fileFor(batch.rows(schema).apply(0)) : null;
  }

  private @Nullable OpenFile fileForPartition() {
    if (current == null || (spec.isPartitioned() && !current.key.equals(partition))) {
      current = open.get(partition);
    }
    if (current == null && open.size() < MOST_OPEN_FILES) {
      current = new OpenFile(partition.copy());
      open.put(current.key, current);
    }
    return current;
  }

  private void setAside(RowData row) {
    int hash = Hashing.murmur3_32_fixed(overflowPass).hashInt(partition.hashCode()).asInt();
    overflow
        .computeIfAbsent(
            Math.floorMod(hash, OVERFLOW_FILES),
            unused ->
                new DataFileWriter(
                    table, files, location, properties, schema, PartitionSpec.unpartitioned()))
        .write("", row);
  }

  private void added(OpenFile file, String sourceFile) {
    if (!sourceFile.equals(file.lastSource)) {
      file.sources.add(sourceFile);
      file.lastSource = sourceFile;
    }
    if (file.parquet.rows() >= fileRows || file.parquet.columnChunks() >= MOST_COLUMN_CHUNKS) {
      finish(file);
    }
  }

  private void finish(OpenFile file) {
    open.remove(file.key);
    current = null;
    DataFiles.Builder builder = file.parquet.finish(spec);
    DataFile done = (spec.isPartitioned() ? builder.withPartition(file.key) : builder).build();
    written.add(StagedFile.of(table, schema, spec, done, file.sources));
  }

  private final class OpenFile {
    private final PartitionKey key;
    private final ParquetFile parquet;
    private final Set<String> sources = new TreeSet<>();
    private String lastSource = "";

    OpenFile(PartitionKey key) {
      this.key = key;
      // No partition folders: their names would be users' text.
      String path = location + "/data/" + UUID.randomUUID() + ".parquet";
      int rowGroupBytes = ROW_GROUP_BYTES / (open.size() + 1);
      this.parquet = new ParquetFile(files.newOutputFile(path), schema, properties, rowGroupBytes);
    }
  }
}
