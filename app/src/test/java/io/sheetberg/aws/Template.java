package io.sheetberg.aws;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** deploy/template.yaml as a stack would have it. A name without a value stands for itself. */
final class Template {
  static final Path FILE = Processes.PROJECT.resolve("deploy/template.yaml");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]+)}");

  private final Map<String, Object> values;
  private final Set<String> conditions;
  private final JsonNode stack;

  /**
   * @param values of parameters, resources and their attributes
   * @param conditions those that hold
   */
  Template(Map<String, Object> values, Set<String> conditions) throws IOException {
    this.values = values;
    this.conditions = conditions;
    Node root =
        new Compose(LoadSettings.builder().build()).composeString(Files.readString(FILE)).get();
    this.stack = new ObjectMapper().valueToTree(resolve(root));
  }

  String output(String name) {
    return stack.at("/Outputs/" + name + "/Value").asText();
  }

  JsonNode propertyGroups() {
    return stack.findPath("PropertyGroups");
  }

  /** The saved queries, by name. */
  Map<String, String> queries() {
    return stack.findParents("QueryString").stream()
        .collect(Collectors.toMap(q -> q.get("Name").asText(), q -> q.get("QueryString").asText()));
  }

  Set<String> allowedActions() {
    return statements().flatMap(each -> texts(each.path("Action"))).collect(Collectors.toSet());
  }

  boolean allows(String action, String resource) {
    return statements()
        .filter(statement -> texts(statement.path("Action")).anyMatch(action::equals))
        .flatMap(statement -> texts(statement.path("Resource")))
        .map(arn -> Splitter.on('*').splitToStream(arn).map(Pattern::quote).toList())
        .anyMatch(parts -> resource.matches(String.join(".*", parts)));
  }

  private Stream<JsonNode> statements() {
    return Streams.stream(stack.at("/Resources/Role/Properties/Policies/0").findPath("Statement"))
        .filter(statement -> statement.path("Effect").asText().equals("Allow"));
  }

  private static Stream<String> texts(JsonNode list) {
    return Streams.stream(list).map(JsonNode::asText);
  }

  private Object resolve(Node node) {
    if (node instanceof MappingNode mapping) {
      return entries(mapping);
    }
    String function = node.getTag().getValue();
    if (node instanceof ScalarNode scalar) {
      return switch (function) {
        case "!Ref", "!GetAtt" -> values.getOrDefault(scalar.getValue(), scalar.getValue());
        case "!Sub" -> substitute(scalar.getValue(), values);
        default -> scalar.getValue();
      };
    }
    List<Node> items = ((SequenceNode) node).getValue();
    if (function.equals("!If")) {
      return resolve(items.get(conditions.contains(resolve(items.get(0)).toString()) ? 1 : 2));
    }
    if (function.equals("!Sub")) {
      Map<String, Object> all = new HashMap<>(values);
      all.putAll(entries((MappingNode) items.get(1)));
      return substitute(resolve(items.get(0)).toString(), all);
    }
    return items.stream().map(this::resolve).toList();
  }

  private Map<String, Object> entries(MappingNode mapping) {
    Map<String, Object> entries = new LinkedHashMap<>();
    mapping
        .getValue()
        .forEach(
            pair ->
                entries.put(resolve(pair.getKeyNode()).toString(), resolve(pair.getValueNode())));
    return entries;
  }

  private static String substitute(String text, Map<String, Object> values) {
    return VARIABLE
        .matcher(text)
        .replaceAll(
            name ->
                Matcher.quoteReplacement(
                    values.getOrDefault(name.group(1), name.group(1)).toString()));
  }
}
