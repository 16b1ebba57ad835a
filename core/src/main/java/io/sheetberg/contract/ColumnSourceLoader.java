package io.sheetberg.contract;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.re2j.Pattern;
import io.sheetberg.contract.YamlSetting.Mapping;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of a column that say where its value comes from. */
final class ColumnSourceLoader {
  private static final List<String> KEYS =
      List.of("cell", "label", "in_path", "in_sheet", "in_title", "compute");
  private static final List<String> FOR_HEADERS = List.of("aliases", "fill_down");
  private static final java.util.regex.Pattern CELL =
      java.util.regex.Pattern.compile("\\$?([A-Z]{1,3})\\$?([1-9]\\d{0,6})");

  private ColumnSourceLoader() {}

  static boolean isGiven(Mapping keys) {
    return KEYS.stream().anyMatch(key -> keys.get(key).isPresent());
  }

  /**
   * Null for a column that is read from under a header.
   *
   * @param columns all of the contract's
   * @param pending the computed columns that are not above this one
   */
  static @Nullable ColumnSource load(
      Mapping keys, ColumnRule column, Map<String, ColumnRule> columns, Set<String> pending) {
    List<String> given = KEYS.stream().filter(key -> keys.get(key).isPresent()).toList();
    if (given.isEmpty()) {
      return null;
    }
    String key = given.get(0);
    // Configurations of release 0.1 may have the keys for headers beside "cell", to no effect.
    Stream.concat(
            given.stream().skip(1), key.equals("cell") ? Stream.empty() : FOR_HEADERS.stream())
        .map(keys::get)
        .filter(YamlSetting::isPresent)
        .forEach(
            other -> other.error("\"" + key + "\" fills this column already; keep one of them"));
    YamlSetting setting = keys.get(key);
    return switch (key) {
      case "cell" -> setting.read(ColumnSourceLoader::cell);
      case "label" -> new ColumnSource.BesideLabel(setting.list(ColumnLoader::alias));
      case "in_path" -> search(setting, ColumnSource.SearchedText.PATH, column);
      case "in_sheet" -> search(setting, ColumnSource.SearchedText.SHEET, column);
      case "in_title" -> search(setting, ColumnSource.SearchedText.TITLE, column);
      default -> setting.read(expression -> computed(expression, column, columns, pending));
    };
  }

  private static ColumnSource cell(String text) {
    Matcher address = CELL.matcher(text.toUpperCase(Locale.ROOT));
    checkArgument(address.matches(), "write one cell's address, like B2");
    int column = address.group(1).chars().reduce(0, (sum, letter) -> sum * 26 + letter - 'A' + 1);
    return new ColumnSource.FixedCell(Integer.parseInt(address.group(2)), column);
  }

  private static @Nullable ColumnSource search(
      YamlSetting setting, ColumnSource.SearchedText text, ColumnRule column) {
    Pattern pattern = setting.pattern(0);
    if (pattern != null && pattern.groupCount() == 0) {
      setting.error("put the wanted part in brackets, like 'Sales_([A-Za-z]+)_'");
    }
    if (column.sensitive() != null && text != ColumnSource.SearchedText.TITLE) {
      setting.error(
          "the names of files and sheets are stored with every row, so this cannot be \"sensitive\"");
    }
    return pattern == null ? null : new ColumnSource.TextSearch(text, pattern);
  }

  private static ColumnSource computed(
      String expression, ColumnRule column, Map<String, ColumnRule> columns, Set<String> pending) {
    Computation computation = CheckCompiler.computation(column.name(), expression, columns);
    for (String read : computation.columns()) {
      checkArgument(
          !read.equals(column.name()),
          "it reads itself; give the header to a column of another name, with \"aliases\"");
      checkArgument(
          !pending.contains(read), "\"%s\" is computed too, so it must stand above", read);
    }
    return new ColumnSource.Computed(computation);
  }
}
