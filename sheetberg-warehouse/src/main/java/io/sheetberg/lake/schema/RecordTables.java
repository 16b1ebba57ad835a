package io.sheetberg.lake.schema;

import static org.apache.iceberg.types.Types.NestedField.optional;

import com.google.common.base.Strings;
import io.sheetberg.conform.result.BusinessColumn;
import io.sheetberg.conform.result.Target;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.Contract;
import io.sheetberg.values.ColumnType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** The Iceberg form of a business table and its companions, {@code T_invalid} and {@code T_raw}. */
public final class RecordTables {
  public static final String INVALID = "_invalid";
  public static final String RAW = "_raw";

  /** How many fields an entry of {@code errors} has, which Flink must be told to read one. */
  public static final int ERROR_FIELDS = 5;

  private static final Type TEXT = Types.StringType.get();

  private RecordTables() {}

  public static TableShape shape(Target target, Config config) {
    List<NestedField> columns = new ArrayList<>();
    for (BusinessColumn column : target.columns()) {
      String doc = Strings.emptyToNull(column.doc());
      columns.add(optional(columns.size(), column.name(), type(column.type()), doc));
    }
    addLineage(columns, target);
    if (target.hasUnread()) {
      int id = columns.size();
      columns.add(
          optional(id, Lineage.UNREAD, Types.MapType.ofOptional(id + 1, id + 2, TEXT, TEXT)));
    }
    Contract contract = config.contracts().get(target.table());
    return TableShape.of(
        target.table(), columns, contract == null ? List.of() : contract.partitionBy());
  }

  public static TableShape invalidShape(Target target) {
    List<NestedField> columns = new ArrayList<>();
    addLineage(columns, target);
    Types.StructType error =
        Types.StructType.of(
            optional(20, "column_name", TEXT),
            optional(21, "cell", TEXT),
            optional(22, "value", TEXT),
            optional(23, "rule", TEXT),
            optional(24, "message", TEXT));
    columns.add(optional(10, "reason", TEXT));
    columns.add(optional(11, "errors", Types.ListType.ofOptional(25, error)));
    columns.add(optional(12, "raw", Types.MapType.ofOptional(26, 27, TEXT, TEXT)));
    return TableShape.of(target.table() + INVALID, columns, List.of());
  }

  /**
   * The columns by which files compete for a table; none unless it is {@code overwrite_partitions}.
   */
  public static List<String> contestedBy(String table, Config config) {
    Contract contract = config.contracts().get(table);
    return contract != null && contract.mode() == Contract.Mode.OVERWRITE_PARTITIONS
        ? contract.partitionBy()
        : List.of();
  }

  public static Type type(ColumnType type) {
    return switch (type.kind()) {
      case STRING -> TEXT;
      case LONG -> Types.LongType.get();
      case DOUBLE -> Types.DoubleType.get();
      case DECIMAL -> Types.DecimalType.of(type.precision(), type.scale());
      case BOOLEAN -> Types.BooleanType.get();
      case DATE -> Types.DateType.get();
      case TIMESTAMP -> Types.TimestampType.withoutZone();
    };
  }

  /**
   * A table's business columns, less any that another engine added with a type that no cell has.
   */
  public static Map<String, ColumnType> businessColumns(Schema schema) {
    Map<String, ColumnType> columns = new LinkedHashMap<>();
    for (NestedField column : schema.columns()) {
      if (!Lineage.NAMES.contains(column.name())) {
        columnType(column.type()).ifPresent(type -> columns.put(column.name(), type));
      }
    }
    return columns;
  }

  public static Optional<ColumnType> columnType(Type type) {
    if (type instanceof Types.DecimalType decimal) {
      return Optional.of(ColumnType.decimal(decimal.precision(), decimal.scale()));
    }
    return Arrays.stream(ColumnType.Kind.values())
        .filter(kind -> kind != ColumnType.Kind.DECIMAL)
        .map(kind -> new ColumnType(kind, 0, 0))
        .filter(candidate -> type(candidate).equals(type))
        .findFirst();
  }

  private static void addLineage(List<NestedField> columns, Target target) {
    columns.add(optional(columns.size(), Lineage.FILE, TEXT));
    columns.add(optional(columns.size(), Lineage.SHEET, TEXT));
    columns.add(optional(columns.size(), Lineage.ROW, Types.IntegerType.get()));
    columns.add(optional(columns.size(), Lineage.PERIOD, TEXT));
    if (target.unpivoted()) {
      columns.add(optional(columns.size(), Lineage.COLUMN, TEXT));
    }
  }
}
