package io.sheetberg.coordinator.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.Target;
import io.sheetberg.lake.rows.TableCache;
import io.sheetberg.lake.schema.TableShape;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/** Says beforehand whether a file would make a table wider than it can be. */
final class TableWidth {
  /** Files that keep bringing columns of their own have data in their headers. */
  private static final int MOST_COLUMNS_LACKED = 1_000;

  /**
   * Each commit sends Glue all of a table's columns. AWS publishes no limit, but has refused about
   * 3,600 fields, which take 512 KB. The rest is room for lineage and the request's other parts.
   */
  private static final int MOST_GLUE_BYTES = 450 << 10;

  /** A column's JSON in that request, without its name and comment. */
  private static final int GLUE_BYTES_OF_A_COLUMN = 140;

  private TableWidth() {}

  /**
   * Why a table cannot take a file's columns.
   *
   * @param pending the table's shape with the files accepted so far, if it has any
   * @param present the names of all its columns, those of the files accepted so far too
   */
  static Optional<String> obstacle(
      Target target, Set<String> present, Optional<TableShape> pending, TableCache tables) {
    List<BusinessColumn> added =
        target.columns().stream().filter(column -> !present.contains(column.name())).toList();
    if (added.isEmpty()) {
      return Optional.empty();
    }
    int lacked = present.size() - (target.columns().size() - added.size());
    if (lacked > MOST_COLUMNS_LACKED) {
      return Optional.of(
          String.format(
              Locale.ROOT,
              "It adds columns such as %s to table %s, and lacks %,d that the table has; the limit is %,d. If the headers are data, such as dates or names, give the table a contract with `unpivot`. If not, give this file a table of its own.",
              added.get(0).name(),
              target.table(),
              lacked,
              MOST_COLUMNS_LACKED));
    }
    if (!tables.warehouse().isOnGlue()) {
      return Optional.empty();
    }
    Map<String, Integer> bytes = new HashMap<>();
    Stream.concat(
            tables.table(target.table()).map(Table::schema).stream(),
            pending.map(TableShape::schema).stream())
        .flatMap(schema -> schema.columns().stream())
        .forEach(column -> bytes.put(column.name(), glueBytes(column.name(), column.doc())));
    added.forEach(column -> bytes.put(column.name(), glueBytes(column.name(), column.doc())));
    return bytes.values().stream().mapToLong(Integer::longValue).sum() <= MOST_GLUE_BYTES
        ? Optional.empty()
        : Optional.of(
            String.format(
                Locale.ROOT,
                "It would give table %s %,d columns, which is more than Glue takes. Give the table a contract that has `unpivot`, or that names the wanted columns and ignores the others.",
                target.table(),
                present.size() + added.size()));
  }

  private static int glueBytes(String name, @Nullable String doc) {
    return GLUE_BYTES_OF_A_COLUMN + (name + Strings.nullToEmpty(doc)).getBytes(UTF_8).length;
  }
}
