package io.sheetberg.query;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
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
   *
   * @param fetched the columns that the files hold; the statement reads no other
   */
  static String view(String name, Schema schema, Set<String> fetched, List<Path> files) {
    String columns =
        join(
            schema.columns().stream()
                .map(
                    c ->
                        (fetched.contains(c.name()) && !files.isEmpty()
                                ? ""
                                : "null::" + type(c.type()) + " ")
                            + SqlText.name(c.name())));
    String source =
        files.isEmpty()
            ? "where false"
            : "from read_parquet([%s], hive_partitioning = false, schema = map {%s})"
                .formatted(
                    join(files.stream().map(file -> SqlText.literal(escapeGlob(file)))),
                    join(schema.columns().stream().map(TableViews::field)));
    return "create view %s as select %s %s".formatted(SqlText.name(name), columns, source);
  }

  /** A table of the same columns without rows, to plan a query on. */
  static String emptyTable(String name, Schema schema) {
    return "create table %s (%s)"
        .formatted(
            SqlText.name(name),
            join(
                schema.columns().stream().map(c -> SqlText.name(c.name()) + " " + type(c.type()))));
  }

  private static String field(Types.NestedField column) {
    return "%s: {name: %s, type: %s, default_value: null}"
        .formatted(
            column.fieldId(), SqlText.literal(column.name()), SqlText.literal(type(column.type())));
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
          + join(struct.fields().stream().map(f -> SqlText.name(f.name()) + " " + type(f.type())))
          + ")";
    }
    // DuckDB knows Iceberg's other types by their Iceberg names.
    return type.typeId() == Type.TypeID.FIXED ? "blob" : type.toString();
  }

  /** DuckDB takes a path for a glob. */
  static String escapeGlob(Path file) {
    return file.toString().replaceAll("[*?\\[]", "[$0]");
  }

  private static String join(Stream<String> items) {
    return items.collect(Collectors.joining(", "));
  }
}
