package io.sheetberg.contract;

import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Adds contracts to the text of a configuration, and leaves what is there as it was written. */
public final class ConfigEditor {

  private static final String TABLES = "tables";
  private static final int INDENT = 2;

  private final String yaml;
  private final String contracts;

  private ConfigEditor(String yaml, String contracts) {
    this.yaml = yaml;
    this.contracts = contracts;
  }

  /**
   * The text with further contracts after its own.
   *
   * @param yaml a valid configuration, or empty
   * @param contracts entries of {@code tables} in block style, with their comments
   */
  public static String withContracts(String yaml, String contracts) {
    return contracts.isBlank() ? yaml : new ConfigEditor(yaml, contracts).edit();
  }

  private String edit() {
    if (!(ConfigLoader.compose(yaml, new ConfigErrors("")) instanceof MappingNode root)) {
      return insert(endOfBlock(null), TABLES + ":\n" + block(INDENT));
    }
    List<NodeTuple> entries = root.getValue();
    int margin = entries.isEmpty() ? 0 : column(entries.get(0).getKeyNode());
    for (int at = 0; at < entries.size(); at++) {
      if (entries.get(at).getKeyNode() instanceof ScalarNode key && key.getValue().equals(TABLES)) {
        Node next = at + 1 < entries.size() ? entries.get(at + 1).getKeyNode() : null;
        return addTo(entries.get(at).getValueNode(), root, endOfBlock(next), margin);
      }
    }
    return isFlow(root)
        ? intoBraces(root, TABLES + ": {" + flow() + "}")
        : insert(endOfBlock(null), " ".repeat(margin) + TABLES + ":\n" + block(margin + INDENT));
  }

  private String addTo(Node tables, MappingNode root, int end, int margin) {
    if (tables instanceof MappingNode map && !map.getValue().isEmpty()) {
      return isFlow(map)
          ? intoBraces(map, flow())
          : insert(end, block(column(map.getValue().get(0).getKeyNode())));
    }
    // What stands there is {}, null or nothing.
    int from = start(tables);
    int to = offset(tables.getEndMark().orElseThrow().getIndex());
    if (isFlow(root)) {
      return yaml.substring(0, from) + " {" + flow() + "}" + yaml.substring(to);
    }
    String added = insert(end, block(margin + INDENT));
    return added.substring(0, from) + added.substring(to);
  }

  /** The offset after the last line before {@code next} that is not blank or a heading comment. */
  private int endOfBlock(@Nullable Node next) {
    int end = next == null ? yaml.length() : yaml.lastIndexOf('\n', start(next)) + 1;
    while (end > 0) {
      int start = yaml.lastIndexOf('\n', end - 2) + 1;
      String line = yaml.substring(start, end);
      if (!line.isBlank() && !line.startsWith("...") && !(next != null && line.startsWith("#"))) {
        break;
      }
      end = start;
    }
    return end;
  }

  private String insert(int at, String lines) {
    String text = (at > 0 && yaml.charAt(at - 1) != '\n' ? "\n" : "") + lines;
    return yaml.substring(0, at)
        + (yaml.contains("\r\n") ? text.replace("\n", "\r\n") : text)
        + yaml.substring(at);
  }

  private String intoBraces(MappingNode map, String entries) {
    int at = yaml.indexOf('{', start(map)) + 1;
    return yaml.substring(0, at)
        + entries
        + (map.getValue().isEmpty() ? "" : ", ")
        + yaml.substring(at);
  }

  private String block(int indent) {
    List<String> lines = contracts.lines().toList();
    int own =
        lines.stream()
            .filter(line -> !line.isBlank())
            .mapToInt(line -> line.length() - line.stripLeading().length())
            .min()
            .orElse(0);
    return lines.stream()
        .map(line -> line.isBlank() ? "\n" : " ".repeat(indent) + line.substring(own) + "\n")
        .collect(Collectors.joining());
  }

  /** The contracts on one line, without their comments. */
  private String flow() {
    Object map = new Load(LoadSettings.builder().build()).loadFromString(contracts);
    DumpSettings oneLine =
        DumpSettings.builder()
            .setDefaultFlowStyle(FlowStyle.FLOW)
            .setWidth(Integer.MAX_VALUE)
            .build();
    String text = new Dump(oneLine).dumpToString(Objects.requireNonNull(map)).strip();
    return text.substring(1, text.length() - 1);
  }

  private int start(Node node) {
    return offset(node.getStartMark().orElseThrow().getIndex());
  }

  private int offset(int codePoints) {
    return yaml.offsetByCodePoints(0, codePoints);
  }

  private static int column(Node node) {
    return node.getStartMark().orElseThrow().getColumn();
  }

  private static boolean isFlow(MappingNode map) {
    return map.getFlowStyle() == FlowStyle.FLOW;
  }
}
