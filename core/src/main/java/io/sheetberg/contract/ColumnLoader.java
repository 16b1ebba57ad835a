package io.sheetberg.contract;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import io.sheetberg.contract.ColumnRule.Bound;
import io.sheetberg.contract.YamlSetting.Mapping;
import io.sheetberg.values.BooleanText;
import io.sheetberg.values.ColumnType;
import io.sheetberg.values.ColumnType.Kind;
import io.sheetberg.values.DatePattern;
import io.sheetberg.values.DateText;
import io.sheetberg.values.DayOrder;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.Names;
import io.sheetberg.values.NumberText;
import io.sheetberg.workbook.CellText;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a contract's {@code columns}. */
final class ColumnLoader {
  static final List<String> KEYS =
      List.of(
          "type",
          "aliases",
          "required",
          "pattern",
          "strip",
          "minimum",
          "maximum",
          "enum",
          "cell",
          "label",
          "in_path",
          "in_sheet",
          "in_title",
          "compute",
          "sensitive",
          "format",
          "fill_down",
          "round",
          "references",
          "description");

  private static final int MAX_PRECISION = 38;
  private static final List<ColumnType> PLAIN_TYPES =
      List.of(
          ColumnType.STRING,
          ColumnType.LONG,
          ColumnType.DOUBLE,
          ColumnType.BOOLEAN,
          ColumnType.DATE,
          ColumnType.TIMESTAMP);
  private static final List<Kind> ORDERED =
      List.of(Kind.LONG, Kind.DOUBLE, Kind.DECIMAL, Kind.DATE, Kind.TIMESTAMP);
  private static final Pattern DECIMAL =
      Pattern.compile("decimal\\( ?(\\d\\d?) ?, ?(\\d\\d?) ?\\)");

  private final Mapping keys;
  private final @Nullable ColumnType type;
  private final @Nullable Sensitivity sensitive;

  private ColumnLoader(YamlSetting setting) {
    // "amount: double" is short for "amount: {type: double}".
    keys =
        setting.isScalar() ? new Mapping(setting, Map.of("type", setting)) : setting.section(KEYS);
    sensitive = keys.get("sensitive").choice(List.of(Sensitivity.values()));
    // A guessed type would keep the cells that do not fit it, as text.
    boolean isText = sensitive != null && !keys.get("type").isPresent();
    type = isText ? ColumnType.STRING : keys.get("type").read(ColumnLoader::type);
  }

  static Map<String, ColumnRule> load(YamlSetting setting, @Nullable Locale locale) {
    Map<String, ColumnRule> columns = new LinkedHashMap<>();
    Map<String, String> owners = new HashMap<>();
    Map<String, Mapping> settings = new LinkedHashMap<>();
    setting
        .entries()
        .forEach(
            (name, entry) -> {
              ColumnLoader loader = new ColumnLoader(entry);
              ColumnRule column = loader.column(name, locale);
              columns.put(name, column);
              settings.put(name, loader.keys);
              if (!ColumnSourceLoader.isGiven(loader.keys)) {
                claimHeaders(column, entry, owners);
              }
            });
    // An expression needs the types of all the columns, so the sources come second.
    Set<String> pending =
        new HashSet<>(
            Maps.filterValues(settings, keys -> keys.get("compute").isPresent()).keySet());
    settings.forEach(
        (name, keys) -> {
          ColumnRule column = Objects.requireNonNull(columns.get(name));
          columns.put(
              name, column.withSource(ColumnSourceLoader.load(keys, column, columns, pending)));
          pending.remove(name);
        });
    return columns;
  }

  static String name(String name) {
    checkArgument(
        !Names.LINEAGE.contains(name), "Sheetberg fills a column of this name; choose another");
    return ConfigLoader.name(name);
  }

  private static void claimHeaders(
      ColumnRule column, YamlSetting entry, Map<String, String> owners) {
    Stream<String> aliases =
        column.aliases().stream()
            .filter(alias -> alias.isPlain() && !alias.hasYear())
            .map(Glob::toString);
    for (String header : Stream.concat(Stream.of(column.name()), aliases).toList()) {
      String owner = owners.putIfAbsent(Names.key(header), column.name());
      if (owner != null && !owner.equals(column.name())) {
        entry.error("the header \"" + header + "\" also matches the column \"" + owner + "\"");
      }
    }
  }

  private ColumnRule column(String name, @Nullable Locale locale) {
    try {
      name(name);
    } catch (IllegalArgumentException e) {
      keys.whole().error(String.valueOf(e.getMessage()));
    }
    Bound minimum = only("minimum", ORDERED).read(this::bound);
    Bound maximum = only("maximum", ORDERED).read(this::bound);
    if (minimum != null && maximum != null && minimum.value().compareTo(maximum.value()) > 0) {
      keys.get("maximum").error(maximum.text() + " is below the minimum, " + minimum.text());
    }
    if (sensitive == Sensitivity.HASH && type != null && !type.equals(ColumnType.STRING)) {
      keys.get("sensitive").error("a hash is text, so this needs a column of type string");
    }
    if (sensitive != null && keys.get("references").isPresent()) {
      keys.get("references")
          .error("its errors keep the value, so the column cannot be \"sensitive\"");
    }
    return new ColumnRule(
        name,
        Names.key(name),
        type,
        keys.get("aliases").list(ColumnLoader::alias),
        keys.get("required").flag(),
        keys.get("pattern").pattern(0),
        keys.get("strip").pattern(0),
        minimum,
        maximum,
        keys.get("enum").list(this::allowed),
        null,
        only("format", List.of(Kind.DATE, Kind.TIMESTAMP)).read(text -> format(text, locale)),
        keys.get("fill_down").flag(),
        only("round", List.of(Kind.DECIMAL, Kind.LONG)).flag(),
        keys.get("description").text(),
        sensitive);
  }

  /** A setting that suits some types alone; for another, an error and an absent setting. */
  private YamlSetting only(String key, List<Kind> kinds) {
    YamlSetting setting = keys.get(key);
    if (!setting.isPresent() || (type != null && kinds.contains(type.kind()))) {
      return setting;
    }
    if (type != null || !keys.get("type").isPresent()) {
      String names = String.join(", ", kinds.stream().map(Kind::name).toList());
      setting.error("this needs a column of type " + names.toLowerCase(Locale.ROOT));
    }
    return new YamlSetting(setting.path(), setting.line(), null, setting.problems());
  }

  private static ColumnType type(String text) {
    Matcher decimal = DECIMAL.matcher(text);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int scale = Integer.parseInt(decimal.group(2));
      checkArgument(
          precision >= 1 && precision <= MAX_PRECISION && scale <= precision,
          "a decimal has 1 to 38 digits, and no more of them after the point than in all");
      return ColumnType.decimal(precision, scale);
    }
    checkArgument(
        !text.startsWith("decimal"), "write it with both numbers and in quotes: \"decimal(18,2)\"");
    List<String> names = PLAIN_TYPES.stream().map(ColumnType::toString).toList();
    checkArgument(
        names.contains(text),
        ConfigErrors.suggest(
            text, Stream.concat(names.stream(), Stream.of("decimal(p,s)")).toList()));
    return PLAIN_TYPES.get(names.indexOf(text));
  }

  private Bound bound(String text) {
    if (ColumnType.DATE.equals(type)) {
      long millis = millis(text);
      checkArgument(millis % CellText.DAY_MILLIS == 0, "write a date without a time");
      return new Bound(BigDecimal.valueOf(millis / CellText.DAY_MILLIS), text);
    }
    if (ColumnType.TIMESTAMP.equals(type)) {
      return new Bound(BigDecimal.valueOf(millis(text)), text);
    }
    NumberText number = new NumberText();
    checkArgument(
        number.read(text) && number.allows(DecimalMark.POINT) && !text.contains(","),
        "write a number, like 1000.50");
    return new Bound(number.toDecimal(DecimalMark.POINT), text);
  }

  /** Reads a date or timestamp that means the same to everyone. */
  static long millis(String text) {
    DateText date = new DateText();
    checkArgument(
        date.read(text) && !date.isAmbiguous() && !date.hasShortYear(),
        "write a date like 2025-01-31");
    DayOrder order = date.allows(DayOrder.DAY_FIRST) ? DayOrder.DAY_FIRST : DayOrder.MONTH_FIRST;
    return date.millis(order, DateText.USUAL_YEAR);
  }

  private String allowed(String text) {
    if (ColumnType.BOOLEAN.equals(type)) {
      checkArgument(BooleanText.parse(text) != null, "write true or false");
    }
    return type != null && ORDERED.contains(type.kind()) ? bound(text).text() : text;
  }

  static Glob alias(String text) {
    checkArgument(!Names.key(text).isEmpty(), "it has no letter or digit, so it names no header");
    return Glob.header(text);
  }

  private static String format(String text, @Nullable Locale locale) {
    DatePattern.of(text, locale);
    return text;
  }
}
