package io.sheetberg.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** A statement as DuckDB's own parser reads it. Nothing is bound or run. */
record ParsedSql(JsonNode tree) {
  static ParsedSql of(Engine engine, String sql) throws SQLException {
    return new ParsedSql(engine.json("json_serialize_sql(" + SqlText.literal(sql) + ")"));
  }

  /** Why it is not one query, if it is not. DuckDB writes out the trees of queries only. */
  Optional<String> fault() {
    if (tree.path("error_type").asText().equals("parser")) {
      return Optional.of(tree.path("error_message").asText());
    }
    return tree.path("statements").size() == 1
        ? Optional.empty()
        : Optional.of("it must be one SELECT statement, and a PIVOT must list its values with IN");
  }

  /** The tables and views that it reads, without its own common table expressions. */
  Set<String> tables() {
    Set<String> names = lowerCase(tree.findValuesAsText("table_name"));
    tree.findValues("cte_map")
        .forEach(map -> names.removeAll(lowerCase(map.findValuesAsText("key"))));
    return names;
  }

  /** The functions that it calls in place of a table, such as {@code read_csv}. */
  Set<String> tableFunctions() {
    List<String> names = new ArrayList<>();
    addTableFunctions(tree, names);
    return lowerCase(names);
  }

  private static void addTableFunctions(JsonNode node, List<String> names) {
    if (node.path("type").asText().equals("TABLE_FUNCTION")) {
      names.add(node.path("function").path("function_name").asText());
    }
    node.forEach(child -> addTableFunctions(child, names));
  }

  private static Set<String> lowerCase(List<String> names) {
    return names.stream()
        .map(name -> name.toLowerCase(Locale.ROOT))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
