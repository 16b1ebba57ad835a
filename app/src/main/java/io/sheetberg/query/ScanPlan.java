package io.sheetberg.query;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Sets;
import com.google.common.collect.Streams;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * The columns and rows that a query needs of each table, taken from DuckDB's plan for it over empty
 * tables. DuckDB still applies every filter itself, so a filter that is not understood here only
 * means that more is fetched.
 */
final class ScanPlan {
  /** What a query needs of one table. */
  record Need(Set<String> columns, Expression rows) {
    static final Need NOTHING = new Need(Set.of(), Expressions.alwaysFalse());

    static Need all(Schema schema) {
      return new Need(
          schema.columns().stream().map(Types.NestedField::name).collect(Collectors.toSet()),
          Expressions.alwaysTrue());
    }

    Need or(Need other) {
      return new Need(
          Set.copyOf(Sets.union(columns, other.columns)), Expressions.or(rows, other.rows));
    }
  }

  private ScanPlan() {}

  /**
   * Plans a statement without running it.
   *
   * @param engine has each table, empty, and the views over them
   * @return empty if DuckDB cannot write out a plan for this statement
   */
  static Optional<Map<String, Need>> of(Engine engine, String sql, Map<String, Schema> tables)
      throws SQLException {
    if (ParsedSql.of(engine, sql).fault().isPresent()) {
      return Optional.empty();
    }
    // The first would drop the scans of empty tables, and the second adds scans by row number.
    engine.execute("set disabled_optimizers = 'statistics_propagation,late_materialization'");
    JsonNode plan =
        engine.json("json_serialize_plan(" + SqlText.literal(sql) + ", optimize := true)");
    if (plan.path("error").asBoolean(true)) {
      return Optional.empty();
    }
    Map<String, Need> needs = new HashMap<>();
    for (JsonNode scan : plan.findParents("function_data")) {
      String table = scan.path("function_data").path("table").asText();
      if (tables.containsKey(table)) {
        needs.merge(table, need(scan, tables.get(table).columns()), Need::or);
      }
    }
    return Optional.of(needs);
  }

  private static Need need(JsonNode scan, List<Types.NestedField> columns) {
    Set<String> names = new HashSet<>();
    for (JsonNode column : scan.path("column_indexes")) {
      // A scan that only counts rows names a column beyond the table's.
      if (column.path("index").canConvertToInt()) {
        names.add(columns.get(column.path("index").asInt()).name());
      }
    }
    Expression rows = Expressions.alwaysTrue();
    for (JsonNode filter : scan.path("table_filters").path("filters")) {
      if (filter.path("key").canConvertToInt()) {
        Types.NestedField column = columns.get(filter.path("key").asInt());
        names.add(column.name());
        rows = Expressions.and(rows, filter(column, filter.path("value")));
      }
    }
    return new Need(names, rows);
  }

  private static Expression filter(Types.NestedField column, JsonNode filter) {
    Stream<Expression> children =
        Streams.stream(filter.path("child_filters")).map(child -> filter(column, child));
    return switch (filter.path("filter_type").asText()) {
      case "CONSTANT_COMPARISON" ->
          comparison(column, filter.path("comparison_type").asText(), filter.path("constant"));
      case "IN_FILTER" ->
          Streams.stream(filter.path("values"))
              .map(value -> comparison(column, "COMPARE_EQUAL", value))
              .reduce(Expressions::or)
              .orElse(Expressions.alwaysTrue());
      case "CONJUNCTION_AND" -> children.reduce(Expressions::and).orElse(Expressions.alwaysTrue());
      case "CONJUNCTION_OR" -> children.reduce(Expressions::or).orElse(Expressions.alwaysTrue());
      case "OPTIONAL_FILTER" -> filter(column, filter.path("child_filter"));
      default -> Expressions.alwaysTrue();
    };
  }

  private static Expression comparison(Types.NestedField column, String type, JsonNode constant) {
    Object value = value(column.type(), constant.path("value"));
    if (value == null) {
      return Expressions.alwaysTrue();
    }
    return switch (type) {
      case "COMPARE_EQUAL" -> Expressions.equal(column.name(), value);
      case "COMPARE_LESSTHAN" -> Expressions.lessThan(column.name(), value);
      case "COMPARE_LESSTHANOREQUALTO" -> Expressions.lessThanOrEqual(column.name(), value);
      case "COMPARE_GREATERTHAN" -> Expressions.greaterThan(column.name(), value);
      case "COMPARE_GREATERTHANOREQUALTO" -> Expressions.greaterThanOrEqual(column.name(), value);
      default -> Expressions.alwaysTrue();
    };
  }

  /** Only for the types that both engines order alike. They differ on NaN and negative zero. */
  private static @Nullable Object value(Type type, JsonNode value) {
    return switch (type.typeId()) {
      case STRING -> value.textValue();
      case INTEGER, DATE -> value.isInt() ? value.intValue() : null;
      case LONG, TIMESTAMP -> value.isIntegralNumber() ? value.longValue() : null;
      default -> null;
    };
  }
}
