package io.sheetberg.contract;

import io.sheetberg.values.Names;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** Reads {@code views}. Their SQL is checked by the engine that runs it, which is not in core. */
final class ViewsLoader {
  private ViewsLoader() {}

  /** Each view's query by its name, in the order written. */
  static Map<String, String> load(YamlSetting views, Set<String> tables) {
    Map<String, String> queries = new LinkedHashMap<>();
    views
        .entries()
        .forEach(
            (name, setting) -> {
              if (!Names.isValid(name)) {
                setting.error(ConfigLoader.nameRule(name));
              } else if (name.startsWith("ingest_") || tables.contains(name)) {
                setting.error("a view cannot have a table's name, or one that starts with ingest_");
              }
              queries.compute(name, (key, absent) -> setting.text());
            });
    return queries;
  }
}
