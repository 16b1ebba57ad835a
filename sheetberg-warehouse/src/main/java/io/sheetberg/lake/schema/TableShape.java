package io.sheetberg.lake.schema;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The columns that some rows need of a table, by name. The schema's ids are those that a new table
 * would get.
 *
 * @param partitionBy identity partitions; if empty, the table keeps the partitions that it has
 */
public record TableShape(
    @JsonProperty("table") String table,
    @JsonProperty("schema") Schema schema,
    @JsonProperty("partitionBy") List<String> partitionBy) {
  public static TableShape of(String table, List<NestedField> columns, List<String> partitionBy) {
    int[] lastId = {0};
    Types.StructType numbered =
        TypeUtil.assignFreshIds(Types.StructType.of(columns), () -> ++lastId[0]).asStructType();
    Schema schema = new Schema(numbered.fields());
    return new TableShape(
        table,
        schema,
        partitionBy.stream().filter(name -> schema.asStruct().field(name) != null).toList());
  }

  /** The shape that asks nothing of a table, which therefore keeps its columns and partitions. */
  public static TableShape unchanged(String table) {
    return of(table, List.of(), List.of());
  }

  /** Whether every column of {@code other} is here, with the same type. */
  public boolean covers(TableShape other) {
    return schema.equals(other.schema)
        || other.schema.columns().stream()
            .allMatch(
                column -> {
                  NestedField own = schema.asStruct().field(column.name());
                  return own != null && isSameType(own.type(), column.type());
                });
  }

  /** Whether a table has every column already. */
  public boolean isIn(Table existing) {
    return new TableShape(table, existing.schema(), partitionBy).covers(this);
  }

  /** Both shapes' columns, with lineage last. */
  public TableShape union(TableShape other) {
    if (covers(other)) {
      return this;
    }
    Map<String, NestedField> columns = new LinkedHashMap<>();
    Stream.concat(schema.columns().stream(), other.schema.columns().stream())
        .forEach(column -> columns.putIfAbsent(column.name(), column));
    List<NestedField> ordered = new ArrayList<>(columns.values());
    ordered.sort(Comparator.comparing(column -> Lineage.NAMES.contains(column.name())));
    return of(table, ordered, other.partitionBy);
  }

  /**
   * Adds the missing columns before the lineage, and widens decimals. A column of another type is
   * replaced by a new, empty one: callers ask for that only when they replace every row.
   */
  public UpdateSchema evolve(Table target) {
    Schema current = target.schema();
    UpdateSchema update = target.updateSchema();
    for (NestedField column : schema.columns()) {
      NestedField existing = current.asStruct().field(column.name());
      if (existing != null && fits(existing.type(), column.type())) {
        if (!isSameType(existing.type(), column.type())) {
          update.updateColumn(column.name(), column.type().asPrimitiveType());
        }
        continue;
      }
      if (existing != null) {
        update.deleteColumn(column.name());
      }
      update.addColumn(null, column.name(), column.type(), column.doc());
      // The audit tables start with their lineage, and grow at the end.
      if (!Lineage.NAMES.contains(column.name())
          && !schema.columns().get(0).name().equals(Lineage.FILE)) {
        update.moveBefore(column.name(), Lineage.FILE);
      }
    }
    return update;
  }

  /** Whether Iceberg can give a column the wanted type in place. */
  public static boolean fits(Type existing, Type wanted) {
    return isSameType(existing, wanted)
        || (wanted.isPrimitiveType()
            && TypeUtil.isPromotionAllowed(existing, wanted.asPrimitiveType()));
  }

  /**
   * This shape's columns and the partitions' under the ids that they have or will get in a table.
   */
  public Schema schemaIn(Table existing) {
    Schema evolved = evolve(existing).apply();
    Set<Integer> partitioned =
        Set.copyOf(existing.spec().fields().stream().map(PartitionField::sourceId).toList());
    return new Schema(
        evolved.columns().stream()
            .filter(
                column ->
                    schema.asStruct().field(column.name()) != null
                        || partitioned.contains(column.fieldId()))
            .toList());
  }

  public PartitionSpec spec(Schema of) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(of);
    partitionBy.forEach(spec::identity);
    return spec.build();
  }

  /** Nested types belong to the job's own columns, and differ only in their ids. */
  private static boolean isSameType(Type one, Type other) {
    return one.isPrimitiveType() ? one.equals(other) : one.typeId() == other.typeId();
  }
}
