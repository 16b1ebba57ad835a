package io.sheetberg.query;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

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
    Set<String> names = new TreeSet<>();
    addTables(tree, Set.of(), names);
    return names;
  }

  /**
   * A common table expression hides a table from what follows it, but not from itself: {@code with
   * sales as (from sales where paid)} reads the table.
   */
  private static void addTables(JsonNode node, Set<String> hiddenOutside, Set<String> names) {
    Set<String> hidden = new HashSet<>(hiddenOutside);
    for (JsonNode expression : node.path("cte_map").path("map")) {
      addTables(expression.path("value"), hidden, names);
      hidden.add(lowerCase(expression.path("key")));
    }
    String type = node.path("type").asText();
    if (type.equals("RECURSIVE_CTE_NODE")) {
      hidden.add(lowerCase(node.path("cte_name")));
    }
    String name = lowerCase(node.path("table_name"));
    boolean isHidden = hidden.contains(name) && node.path("schema_name").asText().isEmpty();
    if (!name.isEmpty() && !isHidden) {
      names.add(name);
    }
    for (JsonNode child : node) {
      if (child.isContainerNode() && !child.has("map")) {
        addTables(child, hidden, names);
      }
    }
  }

  /** The functions that it calls in place of a table, such as {@code read_csv}. */
  Set<String> tableFunctions() {
    Set<String> names = new TreeSet<>();
    addTableFunctions(tree, names);
    return names;
  }

  private static void addTableFunctions(JsonNode node, Set<String> names) {
    if (node.path("type").asText().equals("TABLE_FUNCTION")) {
      names.add(lowerCase(node.path("function").path("function_name")));
    }
    node.forEach(child -> addTableFunctions(child, names));
  }

  private static String lowerCase(JsonNode name) {
    return name.asText().toLowerCase(Locale.ROOT);
  }
}
