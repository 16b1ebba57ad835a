package io.sheetberg.contract;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.primitives.Ints;
import com.google.re2j.Pattern;
import io.sheetberg.contract.Contract.Mode;
import io.sheetberg.contract.Contract.Split;
import io.sheetberg.contract.Contract.Unpivot;
import io.sheetberg.contract.YamlSetting.Mapping;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Names;
import io.sheetberg.values.NumberText;
import io.sheetberg.values.Period;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one entry of {@code tables}. */
final class ContractLoader {
  static final List<String> KEYS =
      List.of(
          "files",
          "sheets",
          "captions",
          "header_rows",
          "mode",
          "revisions",
          "partition_by",
          "new_columns",
          "raw",
          "key",
          "missing_values",
          "columns",
          "checks",
          "skip_when",
          "split",
          "unpivot",
          "period",
          "period_from",
          "encoding",
          "password_env",
          "password_secret",
          "hash_key_env",
          "hash_key_secret",
          "struck",
          "max_invalid",
          "totals",
          "records",
          "history",
          "expect");
  static final List<String> SPLIT_KEYS = List.of("separator", "into");
  static final List<String> UNPIVOT_KEYS = List.of("keep", "names", "value", "periods");

  private static final List<String> PARTITION_LINEAGE = List.of("source_period", "source_file");

  private final Mapping keys;
  private final Map<String, ColumnRule> columns = new LinkedHashMap<>();
  private final Set<String> produced = new HashSet<>();

  private ContractLoader(Mapping keys) {
    this.keys = keys;
  }

  static Contract load(String table, YamlSetting setting, @Nullable Locale locale) {
    if (!Names.isValid(table)) {
      setting.error(
          "a table's name is lower-case letters, digits and underscores and starts with a letter,"
              + " like \""
              + Names.table(table)
              + "\"");
    } else if (Names.isReservedTable(table)) {
      setting.error(
          "names that start with ingest_ or end in _invalid or _raw are Sheetberg's own; choose"
              + " another, like \""
              + Names.table(table)
              + "\"");
    }
    Mapping keys = setting.section(KEYS);
    Contract contract = new ContractLoader(keys).contract(table, locale);
    DeadSettings.report(contract, keys);
    return contract;
  }

  private Contract contract(String table, @Nullable Locale locale) {
    columns.putAll(ColumnLoader.load(keys.get("columns"), locale));
    columns.values().stream().filter(c -> c.source() != null).forEach(c -> produced.add(c.name()));
    List<Split> splits = splits();
    Unpivot unpivot = unpivot();
    List<String> key = references(keys.get("key"), List.of());
    List<String> partitionBy = references(keys.get("partition_by"), PARTITION_LINEAGE);
    Mode mode = keys.get("mode").choice(Mode.APPEND);
    checkPartitions(mode);
    FeedRules feed =
        FeedRulesLoader.load(keys, mode, columns.keySet(), names -> references(names, List.of()));
    YamlSetting whole = keys.whole();
    return new Contract(
        table,
        keys.require("files").list(ContractLoader::files),
        keys.get("sheets").list(Glob::sheet),
        keys.get("captions").list(Glob::caption),
        keys.get("header_rows").list(ContractLoader::row).stream().sorted().distinct().toList(),
        mode,
        keys.get("revisions").choice(Contract.Revisions.HOLD),
        partitionBy,
        keys.get("new_columns").choice(Contract.NewColumns.ADD),
        keys.get("raw").flag(),
        key,
        missingValues(keys.get("missing_values")),
        columns,
        checks(),
        check("skip_when", keys.get("skip_when")),
        splits,
        unpivot,
        keys.get("period").choice(List.of(Period.Kind.MONTH, Period.Kind.FISCAL_YEAR)),
        keys.get("period_from").choice(List.of(Contract.PeriodFrom.values())),
        keys.get("encoding").read(ContractLoader::charset),
        secret("password"),
        secret("hash_key"),
        keys.get("max_invalid").read(ContractLoader::share),
        keys.get("struck").choice(StruckRecords.INVALID),
        keys.get("totals").pattern(Pattern.CASE_INSENSITIVE),
        keys.get("records").pattern(Pattern.CASE_INSENSITIVE),
        feed,
        whole.problems().isEmpty() ? ConfigLoader.hash(table + whole.canonical()) : "");
  }

  private void checkPartitions(Mode mode) {
    if (mode == Mode.OVERWRITE_PARTITIONS && !keys.get("partition_by").isPresent()) {
      keys.get("mode")
          .error("overwrite_partitions needs \"partition_by\", such as [source_period]");
    }
  }

  /** Reads the keys that end in {@code _env} and {@code _secret}, of which one may be given. */
  private SecretName secret(String name) {
    YamlSetting variable = keys.get(name + "_env");
    YamlSetting id = keys.get(name + "_secret");
    if (variable.isPresent() && id.isPresent()) {
      id.error("give \"" + name + "_env\" or this, not both");
    }
    return new SecretName(variable.read(ContractLoader::variable), id.text());
  }

  private List<Split> splits() {
    List<Split> splits = new ArrayList<>();
    keys.get("split")
        .entries()
        .forEach(
            (header, setting) -> {
              Mapping split = setting.section(SPLIT_KEYS);
              String separator = Objects.requireNonNullElse(split.require("separator").text(), "");
              splits.add(new Split(header, separator, split.require("into").list(this::produce)));
            });
    return splits;
  }

  private @Nullable Unpivot unpivot() {
    Mapping unpivot = keys.get("unpivot").section(UNPIVOT_KEYS);
    List<String> names = unpivot.require("names").list(this::produce);
    String value = unpivot.require("value").read(this::produce);
    // A kept column is only declared, since no declared column is unpivoted.
    unpivot.get("keep").list(this::kept);
    boolean periods = unpivot.get("periods").flag();
    if (periods && names.size() > 1) {
      unpivot.get("periods").error("a header gives one period, so \"names\" must have one column");
    }
    return value == null ? null : new Unpivot(names, value, periods);
  }

  /** Names a column that a setting fills, whether or not {@code columns} has it. */
  private String produce(String name) {
    checkArgument(produced.add(name), "another setting fills this column already");
    return declare(name);
  }

  private String kept(String header) {
    return columns.values().stream()
        .filter(column -> column.matches(header, null))
        .map(ColumnRule::name)
        .findFirst()
        .orElseGet(() -> declare(Names.column(header)));
  }

  private String declare(String name) {
    columns.putIfAbsent(ColumnLoader.name(name), ColumnRule.named(name));
    return name;
  }

  /** Without {@code columns} there is nothing to check a name against, so naming it declares it. */
  private List<String> references(YamlSetting setting, List<String> lineage) {
    List<String> known = new ArrayList<>(columns.keySet());
    known.addAll(lineage);
    Set<String> seen = new HashSet<>();
    return setting.list(
        name -> {
          checkArgument(seen.add(name), "it is listed twice");
          if (known.contains(name)) {
            return name;
          }
          checkArgument(
              !keys.get("columns").isPresent() && !name.startsWith("source_"),
              "it is not under \"columns\"; %s",
              ConfigErrors.suggest(name, known));
          return declare(name);
        });
  }

  private List<Check> checks() {
    return keys.get("checks").entries().entrySet().stream()
        .map(entry -> check(entry.getKey(), entry.getValue()))
        .filter(Objects::nonNull)
        .toList();
  }

  private @Nullable Check check(String name, YamlSetting setting) {
    return setting.read(expression -> CheckCompiler.compile(name, expression, columns));
  }

  private static @Nullable List<String> missingValues(YamlSetting setting) {
    return setting.isPresent()
        ? setting.items().stream().map(YamlSetting::anyText).filter(Objects::nonNull).toList()
        : null;
  }

  private static Glob files(String glob) {
    checkArgument(
        !glob.startsWith("/") && !glob.startsWith("./") && !glob.contains("://"),
        "write the path from the landing area on, like loans/**");
    checkArgument(!glob.contains("\\"), "write / between folders");
    checkArgument(!glob.endsWith("/"), "did you mean \"%s**\"?", glob);
    return Glob.path(glob);
  }

  private static int row(String text) {
    Integer row = Ints.tryParse(text);
    if (row == null || row < 1) {
      throw new IllegalArgumentException("write row numbers, counted from 1, like [3, 4]");
    }
    return row;
  }

  static Charset charset(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          ConfigErrors.suggest(name, List.of("UTF-8", "UTF-16", "windows-1252", "ISO-8859-1")), e);
    }
  }

  private static String variable(String name) {
    checkArgument(name.matches("[A-Za-z_]\\w*"), "write the name of an environment variable");
    return name;
  }

  private static double share(String text) {
    NumberText number = new NumberText();
    double share =
        number.read(text) && number.allows(DecimalMark.POINT)
            ? number.toDouble(DecimalMark.POINT)
            : -1;
    checkArgument(share >= 0 && share <= 1, "write a share from 0 to 1, like 0.05 or 5%");
    return share;
  }
}
