package io.sheetberg.keyed;

import static org.apache.iceberg.types.Types.NestedField.optional;

import io.sheetberg.contract.FeedRules;
import io.sheetberg.lake.schema.TableShape;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** A keyed table with all its columns, and the two tables that go with it. */
record KeyedShapes(TableShape table) {
  /** The SHA-256 of a record's file, since a path with a fixed name keeps several versions. */
  static final String VERSION = "source_sha256";

  TableShape records() {
    List<NestedField> columns = new ArrayList<>(table.schema().columns());
    columns.add(text(VERSION, "The version of the file"));
    return TableShape.of(KeyedTables.recordsOf(table.table()), columns, List.of());
  }

  TableShape history() {
    return TableShape.of(table.table() + FeedRules.HISTORY, sorted().columns(), List.of());
  }

  /**
   * The table's columns in their order, and then the history's own two. A column of the files that
   * has one of those names steps aside.
   */
  Schema sorted() {
    List<NestedField> own =
        List.of(
            text(FeedRules.VALID_FROM, "The period that first states these values"),
            text(FeedRules.VALID_TO, "The period in which they end; null while they hold"));
    List<NestedField> columns = new ArrayList<>();
    for (NestedField column : table.schema().columns()) {
      boolean clashes = own.stream().anyMatch(other -> other.name().equals(column.name()));
      columns.add(
          clashes ? NestedField.from(column).withName("stated_" + column.name()).build() : column);
    }
    columns.addAll(own);
    return TableShape.of(table.table(), columns, List.of()).schema();
  }

  private static NestedField text(String name, String doc) {
    return optional(0, name, Types.StringType.get(), doc);
  }
}
