package io.sheetberg.contract;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.sheetberg.values.BooleanText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;

/**
 * A place in the YAML, which may be absent. Reading a wrong value records an error and gives what
 * an absent one would, so that one pass finds every error.
 *
 * @param path the keys that lead here, such as {@code tables.loans.mode}
 */
record YamlSetting(String path, int line, @Nullable Node node, ConfigErrors problems) {
  /** The entries of a map with fixed keys. */
  record Mapping(YamlSetting whole, Map<String, YamlSetting> entries) {
    YamlSetting get(String key) {
      return entries.getOrDefault(key, whole.child(key, whole.line, null));
    }

    YamlSetting require(String key) {
      if (!entries.containsKey(key) && (whole.isMap() || whole.isBlank())) {
        whole.error("\"" + key + "\" is missing");
      }
      return get(key);
    }
  }

  boolean isPresent() {
    return node != null;
  }

  boolean isMap() {
    return node instanceof MappingNode;
  }

  boolean isScalar() {
    return node instanceof ScalarNode && !isBlank();
  }

  void error(String message) {
    problems.add(line, path.isEmpty() ? message : path + ": " + message);
  }

  /** The entries of a map whose keys the user chooses, in order. */
  Map<String, YamlSetting> entries() {
    Map<String, YamlSetting> entries = new LinkedHashMap<>();
    if (node instanceof MappingNode map) {
      for (NodeTuple tuple : map.getValue()) {
        String key = tuple.getKeyNode() instanceof ScalarNode scalar ? scalar.getValue() : "?";
        YamlSetting entry = child(key, lineOf(tuple.getKeyNode()), tuple.getValueNode());
        YamlSetting first = entries.putIfAbsent(key, entry);
        if (first != null) {
          entry.error("this key is already on line " + first.line + "; keep one of them");
        }
      }
    } else if (node != null && !isBlank()) {
      error("expected keys with values, found " + describe());
    }
    return entries;
  }

  Mapping section(List<String> keys) {
    Map<String, YamlSetting> entries = entries();
    entries.forEach(
        (key, entry) -> {
          if (!keys.contains(key)) {
            at(entry.line).error("unknown key \"" + key + "\"; " + ConfigErrors.suggest(key, keys));
          }
        });
    return new Mapping(this, entries);
  }

  /** The items of a list. A single value is a list of one. */
  List<YamlSetting> items() {
    if (!(node instanceof SequenceNode list)) {
      return node == null ? List.of() : List.of(this);
    }
    List<YamlSetting> items = new ArrayList<>();
    for (Node item : list.getValue()) {
      // In a list of texts, such as missing_values, null is the word.
      if (item instanceof ScalarNode scalar && !scalar.getValue().isEmpty()) {
        item.setTag(Tag.STR);
      }
      items.add(new YamlSetting(path, lineOf(item), item, problems));
    }
    return items;
  }

  /** The items of a list that must have some, each read from its text. */
  <T> List<T> list(Function<String, T> reader) {
    if (node instanceof SequenceNode list && list.getValue().isEmpty()) {
      error("the list is empty; fill it or remove it");
    }
    return items().stream().map(item -> item.read(reader)).filter(Objects::nonNull).toList();
  }

  /** The text of a single value, which may be empty if it is quoted. */
  @Nullable String anyText() {
    if (node instanceof ScalarNode scalar && !isBlank()) {
      return scalar.getValue();
    }
    if (node != null) {
      error("expected a single value, found " + describe());
    }
    return null;
  }

  @Nullable String text() {
    return read(Function.identity());
  }

  /** Reads a single value. The reader says what is wrong in an IllegalArgumentException. */
  <T> @Nullable T read(Function<String, T> reader) {
    String text = anyText();
    try {
      if (text != null && text.isEmpty()) {
        throw new IllegalArgumentException("the value is empty");
      }
      return text == null ? null : reader.apply(text);
    } catch (IllegalArgumentException e) {
      error("cannot use \"" + text + "\": " + e.getMessage());
      return null;
    }
  }

  boolean flag() {
    String text = text();
    Boolean flag = text == null ? Boolean.FALSE : BooleanText.parse(text);
    if (flag == null) {
      error("expected true or false, found \"" + text + "\"");
    }
    return Boolean.TRUE.equals(flag);
  }

  /** One of an enum's constants, spelt in lower case. */
  <E extends Enum<E>> E choice(E fallback) {
    List<E> choices = Arrays.asList(fallback.getDeclaringClass().getEnumConstants());
    return Objects.requireNonNullElse(choice(choices), fallback);
  }

  <E extends Enum<E>> @Nullable E choice(List<E> choices) {
    List<String> names = choices.stream().map(c -> c.name().toLowerCase(Locale.ROOT)).toList();
    return read(
        text -> {
          if (!names.contains(text)) {
            throw new IllegalArgumentException(ConfigErrors.suggest(text, names));
          }
          return choices.get(names.indexOf(text));
        });
  }

  @Nullable Pattern pattern(int flags) {
    return read(
        text -> {
          try {
            return Pattern.compile(text, flags);
          } catch (PatternSyntaxException e) {
            throw new IllegalArgumentException(
                e.getDescription() + " at " + e.getPattern() + " (the syntax is RE2's)", e);
          }
        });
  }

  /** A spelling that comments, quoting and the order of keys do not change. For sound YAML only. */
  String canonical() {
    if (node instanceof ScalarNode scalar) {
      return scalar.getValue().length() + ":" + scalar.getValue();
    }
    if (!isMap()) {
      List<String> items = items().stream().map(YamlSetting::canonical).toList();
      return items.size() == 1 ? items.get(0) : items.toString();
    }
    Map<String, String> entries =
        path.endsWith(".columns") ? new LinkedHashMap<>() : new TreeMap<>();
    entries().forEach((key, entry) -> entries.put(key, entry.canonical()));
    return entries.toString();
  }

  private YamlSetting at(int otherLine) {
    return new YamlSetting(path, otherLine, node, problems);
  }

  private YamlSetting child(String key, int childLine, @Nullable Node value) {
    return new YamlSetting(path.isEmpty() ? key : path + "." + key, childLine, value, problems);
  }

  private boolean isBlank() {
    return node instanceof ScalarNode && node.getTag().equals(Tag.NULL);
  }

  private String describe() {
    if (node instanceof ScalarNode scalar) {
      return isBlank() ? "nothing" : "\"" + scalar.getValue() + "\"";
    }
    return isMap() ? "keys with values" : "a list";
  }

  private static int lineOf(Node node) {
    return node.getStartMark().map(Mark::getLine).orElse(0) + 1;
  }
}
