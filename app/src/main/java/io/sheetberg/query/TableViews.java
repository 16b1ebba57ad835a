package io.sheetberg.query;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** DuckDB's view of an Iceberg table. */
final class TableViews {
  private TableViews() {}

  /**
   * Columns are matched to the files' by id, as Iceberg does, so a rename in another engine holds.
   */
  static String create(String name, Schema schema, List<Path> files) {
    String rows =
        files.isEmpty()
            ? "select "
                + join(
                    schema.columns().stream()
                        .map(c -> "null::" + type(c.type()) + " " + quoted(c.name())))
                + " where false"
            : "select * from read_parquet([%s], hive_partitioning = false, schema = map {%s})"
                .formatted(
                    join(files.stream().map(TableViews::exactly)),
                    join(schema.columns().stream().map(TableViews::field)));
    return "create view " + quoted(name) + " as " + rows;
  }

  private static String field(Types.NestedField column) {
    return "%s: {name: %s, type: %s, default_value: null}"
        .formatted(column.fieldId(), literal(column.name()), literal(type(column.type())));
  }

  private static String type(Type type) {
    if (type instanceof Types.ListType list) {
      return type(list.elementType()) + "[]";
    }
    if (type instanceof Types.MapType map) {
      return "map(" + type(map.keyType()) + ", " + type(map.valueType()) + ")";
    }
    if (type instanceof Types.StructType struct) {
      return "struct("
          + join(struct.fields().stream().map(f -> quoted(f.name()) + " " + type(f.type())))
          + ")";
    }
    // DuckDB knows Iceberg's other types by their Iceberg names.
    return type.typeId() == Type.TypeID.FIXED ? "blob" : type.toString();
  }

  /** DuckDB takes a path for a glob. */
  private static String exactly(Path file) {
    return literal(file.toString().replaceAll("[*?\\[]", "[$0]"));
  }

  private static String quoted(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  private static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  private static String join(Stream<String> items) {
    return items.collect(Collectors.joining(", "));
  }
}
