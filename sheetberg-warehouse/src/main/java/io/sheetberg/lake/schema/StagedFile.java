package io.sheetberg.lake.schema;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.ContentFileParser;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Metrics;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.JsonUtil;

/**
 * A data file that is written but in no table yet. Its column ids are its writer's forecast of the
 * table's; a commit rewrites it if the forecast was wrong.
 *
 * @param spec the partition spec, and {@code file} the data file, in Iceberg's JSON
 * @param sources the source files that have rows in it
 */
public record StagedFile(
    @JsonProperty("table") String table,
    @JsonProperty("location") String location,
    @JsonProperty("schema") Schema schema,
    @JsonProperty("spec") String spec,
    @JsonProperty("file") String file,
    @JsonProperty("sources") Set<String> sources) {

  public static StagedFile of(
      String table, Schema schema, PartitionSpec spec, DataFile file, Set<String> sources) {
    return new StagedFile(
        table,
        file.location(),
        schema,
        PartitionSpecParser.toJson(spec),
        ContentFileParser.toJson(file, spec),
        sources);
  }

  /** Whether the file can join the table as it is. */
  public boolean suits(Table target) {
    return partitions(partitionSpec()).equals(partitions(target.spec()))
        && schema.columns().stream()
            .allMatch(
                column -> {
                  Types.NestedField there = target.schema().asStruct().field(column.name());
                  return there != null
                      && there.fieldId() == column.fieldId()
                      && there.type().equals(column.type());
                });
  }

  /** The data file under a spec that it {@link #suits}. */
  public DataFile dataFile(PartitionSpec target) {
    DataFile own = asWritten();
    DataFiles.Builder builder =
        DataFiles.builder(target)
            .withPath(location)
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(own.fileSizeInBytes())
            .withSplitOffsets(own.splitOffsets())
            .withMetrics(
                new Metrics(
                    own.recordCount(),
                    own.columnSizes(),
                    own.valueCounts(),
                    own.nullValueCounts(),
                    own.nanValueCounts(),
                    own.lowerBounds(),
                    own.upperBounds()));
    return (target.isPartitioned() ? builder.withPartition(own.partition()) : builder).build();
  }

  /** The data file under the spec that it was written with. */
  public DataFile asWritten() {
    return (DataFile)
        JsonUtil.parse(file, json -> ContentFileParser.fromJson(json, partitionSpec()));
  }

  private PartitionSpec partitionSpec() {
    return PartitionSpecParser.fromJson(schema, spec);
  }

  private static List<String> partitions(PartitionSpec of) {
    return of.fields().stream().map(field -> field.transform() + " " + field.sourceId()).toList();
  }
}
