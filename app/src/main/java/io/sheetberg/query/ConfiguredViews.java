package io.sheetberg.query;

import com.google.common.collect.ImmutableList;
import io.sheetberg.contract.Config;
import io.sheetberg.support.SetupException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code views} of a configuration, parsed. A view may read tables and other views. */
public final class ConfiguredViews {
  private final Map<String, String> queries;
  private final Map<String, Set<String>> sources = new HashMap<>();

  /** Each view comes after those that it reads. */
  private final Set<String> ordered = new LinkedHashSet<>();

  /**
   * @throws SetupException if a view is not one query, or reads itself
   */
  ConfiguredViews(Engine engine, Map<String, String> queries) throws SQLException {
    this.queries = queries;
    for (Map.Entry<String, String> view : queries.entrySet()) {
      ParsedSql parsed = ParsedSql.of(engine, view.getValue());
      if (parsed.fault().isPresent()) {
        throw refusal(view.getKey(), parsed.fault().get() + ".");
      }
      sources.put(view.getKey(), parsed.tables());
    }
    queries.keySet().forEach(name -> order(name, List.of()));
  }

  /** Checks what can be checked without a warehouse, since the tables may not exist yet. */
  public static void check(Config config) {
    if (!config.views().isEmpty()) {
      Engine engine = new Engine();
      try (engine) {
        ConfiguredViews unused = new ConfiguredViews(engine, config.views());
      } catch (SQLException e) {
        throw engine.explain(e, List.of());
      }
    }
  }

  /** These names, and all that the views among them read. */
  Set<String> withSources(Set<String> names) {
    Set<String> all = new HashSet<>(names);
    for (String view : ImmutableList.copyOf(ordered).reverse()) {
      if (all.contains(view)) {
        all.addAll(sources.getOrDefault(view, Set.of()));
      }
    }
    return all;
  }

  /** Creates the views among these names, and returns the failures of those that do not fit. */
  Map<String, SetupException> create(Engine engine, Set<String> names, List<String> tables) {
    Map<String, SetupException> failures = new LinkedHashMap<>();
    for (String view : ordered) {
      if (names.contains(view) && tables.contains(view)) {
        failures.put(view, refusal(view, "a table has this name. Rename the view."));
      } else if (names.contains(view)) {
        try {
          engine.execute("create view " + SqlText.name(view) + " as " + queries.get(view));
        } catch (SQLException e) {
          failures.put(view, refusal(view, String.valueOf(engine.explain(e, tables).getMessage())));
        }
      }
    }
    return failures;
  }

  private void order(String view, List<String> readers) {
    if (readers.contains(view)) {
      throw refusal(
          view, "it reads itself: " + String.join(" reads ", readers) + " reads " + view + ".");
    }
    if (queries.containsKey(view) && !ordered.contains(view)) {
      List<String> chain = Stream.concat(readers.stream(), Stream.of(view)).toList();
      sources.getOrDefault(view, Set.of()).forEach(source -> order(source, chain));
      ordered.add(view);
    }
  }

  private static SetupException refusal(String view, String reason) {
    return new SetupException("Cannot use views." + view + " of the configuration: " + reason);
  }
}
