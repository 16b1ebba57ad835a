package io.sheetberg.contract;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.sheetberg.contract.YamlSetting.Mapping;
import io.sheetberg.values.Locales;
import io.sheetberg.values.Names;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** Turns the text of a {@code sheetberg.yaml} into a {@link Config}. */
public final class ConfigLoader {
  static final List<String> KEYS =
      List.of(
          "landing",
          "warehouse",
          "catalog",
          "database",
          "locale",
          "encoding",
          "unmatched",
          "views",
          "alerts",
          "tables");
  static final List<String> LANDING_KEYS = List.of("location", "name", "moved_from", "queue");

  private static final List<String> CATALOGS = List.of("glue", "local");
  private static final int MAX_DEPTH = 20;
  private static final int MAX_ALIASES = 1000;

  private ConfigLoader() {}

  /**
   * Reads a configuration.
   *
   * @param fileName leads each error
   * @throws ConfigException with every error in the file
   */
  public static Config parse(String yaml, String fileName) {
    ConfigErrors problems = new ConfigErrors(fileName);
    Mapping root = new YamlSetting("", 1, compose(yaml, problems), problems).section(KEYS);
    List<LandingArea> landing = landing(root.get("landing"));
    String warehouse = root.get("warehouse").text();
    Map<String, String> catalog = catalog(root.get("catalog"));
    String database = root.get("database").read(ConfigLoader::name);
    Locale locale = root.get("locale").read(Locales::parse);
    Charset encoding = root.get("encoding").read(ContractLoader::charset);
    Config.Unmatched unmatched = root.get("unmatched").choice(Config.EMPTY.unmatched());
    AlertTargets alerts = AlertsLoader.load(root.get("alerts"));
    Map<String, Contract> contracts = contracts(root.get("tables"), locale);
    new TableLinks(contracts, unmatched).check(root.get("tables"));
    Map<String, String> views = ViewsLoader.load(root.get("views"), contracts.keySet());
    if (!problems.isEmpty()) {
      throw problems.toException();
    }
    return new Config(
        landing,
        warehouse,
        catalog,
        Objects.requireNonNullElse(database, Config.EMPTY.database()),
        locale,
        encoding,
        unmatched,
        alerts,
        contracts,
        fingerprint(locale, encoding, unmatched, contracts),
        views);
  }

  /** Checks the name of a database, table or column. */
  static String name(String name) {
    checkArgument(Names.isValid(name), nameRule(name));
    return name;
  }

  static String nameRule(String wrong) {
    return "a name is lower-case letters, digits and underscores and starts with a letter, like \"%s\""
        .formatted(Names.column(wrong));
  }

  static String hash(String text) {
    return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 16);
  }

  static @Nullable Node compose(String yaml, ConfigErrors problems) {
    LoadSettings settings =
        LoadSettings.builder()
            .setSchema(new CoreSchema())
            .setMaxAliasesForCollections(MAX_ALIASES)
            .build();
    try {
      checkNesting(yaml, settings, problems);
      return new Compose(settings).composeString(yaml).orElse(null);
    } catch (MarkedYamlEngineException e) {
      String context = Objects.requireNonNullElse(e.getContext(), "");
      boolean starred = (context + e.getProblem()).contains("alias");
      problems.add(
          e.getProblemMark().map(Mark::getLine).orElse(0) + 1,
          ("cannot read the YAML: " + e.getProblem() + " " + context).strip()
              + (starred ? "; put a value that starts with * in quotes" : ""));
    } catch (YamlEngineException e) {
      problems.add(1, "cannot read the YAML: " + e.getMessage());
    }
    throw problems.toException();
  }

  /** Refuses what would hang the YAML library: deep nesting, and a map that merges itself. */
  private static void checkNesting(String yaml, LoadSettings settings, ConfigErrors problems) {
    Deque<Optional<Anchor>> open = new ArrayDeque<>();
    for (Event event : new Parse(settings).parseString(yaml)) {
      int line = event.getStartMark().map(Mark::getLine).orElse(0) + 1;
      if (event instanceof CollectionStartEvent start) {
        open.push(start.getAnchor());
      } else if (event instanceof CollectionEndEvent) {
        open.pop();
      } else if (event instanceof AliasEvent alias && open.contains(alias.getAnchor())) {
        problems.add(line, "*" + alias.getAlias() + " is used inside its own anchor");
      }
      if (open.size() > MAX_DEPTH) {
        problems.add(line, "the YAML is nested more than " + MAX_DEPTH + " deep");
      }
      if (!problems.isEmpty()) {
        throw problems.toException();
      }
    }
  }

  private static List<LandingArea> landing(YamlSetting setting) {
    List<LandingArea> areas = new ArrayList<>();
    Set<Optional<String>> names = new HashSet<>();
    Set<String> locations = new HashSet<>();
    for (YamlSetting item : setting.items()) {
      LandingArea area = area(item);
      if (area == null) {
        continue;
      }
      areas.add(area);
      if (!locations.add(area.location())) {
        item.error("the location \"" + area.location() + "\" is listed twice");
      } else if (!names.add(Optional.ofNullable(area.name()))) {
        item.error(
            area.name() == null
                ? "only one landing area can be without a name; give this one a \"name\""
                : "two landing areas have the name \"" + area.name() + "\"");
      }
    }
    return areas;
  }

  private static @Nullable LandingArea area(YamlSetting item) {
    if (!item.isMap()) {
      return item.read(LandingArea::at);
    }
    Mapping keys = item.section(LANDING_KEYS);
    String location = keys.require("location").text();
    String name = keys.get("name").read(ConfigLoader::areaName);
    String movedFrom = keys.get("moved_from").text();
    String queue = keys.get("queue").text();
    return location == null ? null : new LandingArea(location, name, movedFrom, queue);
  }

  private static String areaName(String name) {
    checkArgument(
        name.matches("[\\p{L}\\d][\\p{L}\\d_. -]*"),
        "it leads each path like a folder, so use letters, digits, spaces, _, . and -");
    return name;
  }

  private static Map<String, String> catalog(YamlSetting setting) {
    Map<String, String> properties = new LinkedHashMap<>();
    if (setting.isMap()) {
      setting.entries().forEach((key, value) -> properties.compute(key, (k, v) -> value.anyText()));
    } else {
      properties.compute("type", (key, absent) -> setting.read(ConfigLoader::catalogType));
    }
    return properties;
  }

  private static String catalogType(String type) {
    checkArgument(CATALOGS.contains(type), ConfigErrors.suggest(type, CATALOGS));
    return type;
  }

  private static Map<String, Contract> contracts(YamlSetting tables, @Nullable Locale locale) {
    Map<String, Contract> contracts = new LinkedHashMap<>();
    tables
        .entries()
        .forEach(
            (table, setting) -> {
              Contract contract = ContractLoader.load(table, setting, locale);
              for (Contract earlier : contracts.values()) {
                if (ClaimConflicts.evidentlyOverlap(earlier, contract)) {
                  setting.error(
                      "the contracts \"%s\" and \"%s\" claim the same sheets; tell them apart by \"files\", \"sheets\" or their required columns"
                          .formatted(earlier.table(), table));
                }
              }
              contracts.put(table, contract);
            });
    return contracts;
  }

  private static String fingerprint(
      @Nullable Locale locale,
      @Nullable Charset encoding,
      Config.Unmatched unmatched,
      Map<String, Contract> contracts) {
    if (locale == null
        && encoding == null
        && unmatched == Config.EMPTY.unmatched()
        && contracts.isEmpty()) {
      return Config.EMPTY.fingerprint();
    }
    List<String> tables = contracts.values().stream().map(Contract::fingerprint).sorted().toList();
    return hash(locale + " " + unmatched + " " + tables + Objects.toString(encoding, ""));
  }
}
