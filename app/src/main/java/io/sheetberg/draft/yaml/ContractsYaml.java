package io.sheetberg.draft.yaml;

import com.google.common.base.Splitter;
import io.sheetberg.contract.Config;
import io.sheetberg.contract.ConfigLoader;
import io.sheetberg.contract.Contract;
import io.sheetberg.contract.Glob;
import io.sheetberg.draft.yaml.Proposal.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Proposals as a configuration file. No text of a user's can leave its value or its comment. */
public final class ContractsYaml {
  private static final int WIDTH = 100;
  private static final Set<String> KEYWORDS = Set.of("null", "true", "false");

  private final StringBuilder yaml = new StringBuilder();

  private ContractsYaml() {}

  public static String write(
      List<String> notes, @Nullable Locale locale, List<Proposal> proposals) {
    ContractsYaml file = new ContractsYaml();
    notes.forEach(note -> file.comment("", note));
    if (locale != null) {
      file.line("locale: " + SafeText.quoted(locale.toLanguageTag()));
    }
    file.line(proposals.isEmpty() ? "tables: {}" : "tables:");
    proposals.forEach(file::table);
    return file.yaml.toString();
  }

  /** The entries of {@code tables} alone. */
  public static String tables(List<Proposal> proposals) {
    ContractsYaml file = new ContractsYaml();
    proposals.forEach(file::table);
    return file.yaml.toString();
  }

  /** Proposals as the job would read them. */
  public static Config config(@Nullable Locale locale, List<Proposal> proposals) {
    return ConfigLoader.parse(write(List.of(), locale, proposals), "draft");
  }

  public static Contract contract(Proposal proposal) {
    return config(null, List.of(proposal)).contracts().values().iterator().next();
  }

  public static Glob alias(String text) {
    Field field = new Field("c", null, List.of(text), false, List.of());
    Proposal alone =
        new Proposal("t", List.of(), Map.of(Proposal.FILES, List.of("*")), List.of(field));
    return contract(alone).headedColumns().get(0).aliases().get(0);
  }

  private void table(Proposal proposal) {
    line("");
    proposal.notes().forEach(note -> comment("  ", note));
    line("  " + key(proposal.table()) + ":");
    proposal.settings().forEach(this::setting);
    if (!proposal.fields().isEmpty()) {
      line("    columns:");
      proposal.fields().forEach(this::field);
    }
  }

  private void setting(String key, List<String> values) {
    if (key.equals(Proposal.UNPIVOT)) {
      line(
          "    unpivot: {keep: [%s], names: [%s], value: %s, periods: true}"
              .formatted(
                  values.stream().map(ContractsYaml::key).collect(Collectors.joining(", ")),
                  Proposal.PERIOD,
                  Proposal.AMOUNT));
    } else if (key.equals(Proposal.EXPECT) && !values.isEmpty()) {
      line("    expect:");
      for (String value : values) {
        List<String> pair = Splitter.on(':').limit(2).trimResults().splitToList(value);
        line(
            "      "
                + SafeText.quoted(pair.get(0))
                + ": "
                + SafeText.quoted(pair.size() > 1 ? pair.get(1) : ""));
      }
    } else if (values.size() == 1) {
      line("    " + key + ": " + SafeText.quoted(values.get(0)));
    } else if (!values.isEmpty()) {
      line("    " + key + ":");
      values.forEach(value -> line("      - " + SafeText.quoted(value)));
    }
  }

  /** Its last note stands at the end of its line, and the others above. */
  private void field(Field field) {
    List<String> parts = new ArrayList<>();
    if (field.type() != null) {
      parts.add(
          "type: "
              + (field.type().matches("[a-z]+") ? field.type() : SafeText.quoted(field.type())));
    }
    if (field.required()) {
      parts.add("required: true");
    }
    field.settings().forEach((key, value) -> parts.add(key + ": " + SafeText.quoted(value)));
    if (!field.aliases().isEmpty()) {
      parts.add(
          field.aliases().stream()
              .map(SafeText::quoted)
              .collect(Collectors.joining(", ", "aliases: [", "]")));
    }
    int last = field.notes().size() - 1;
    field.notes().subList(0, Math.max(last, 0)).forEach(note -> comment("      ", note));
    String remark = last < 0 ? "" : "  # " + SafeText.plain(field.notes().get(last));
    line("      " + key(field.name()) + ": {" + String.join(", ", parts) + "}" + remark);
  }

  /** A note that starts with a space is a line of a list, and is not wrapped. */
  private void comment(String indent, String note) {
    String margin = note.substring(0, note.length() - note.stripLeading().length());
    StringBuilder text = new StringBuilder(indent + "#" + " ".repeat(margin.length()));
    for (String word : Splitter.on(' ').omitEmptyStrings().split(SafeText.plain(note))) {
      if (margin.isEmpty() && text.length() + word.length() >= WIDTH) {
        line(text.toString());
        text = new StringBuilder(indent + "#  ");
      }
      text.append(' ').append(word);
    }
    line(text.toString());
  }

  private static String key(String name) {
    return KEYWORDS.contains(name) ? SafeText.quoted(name) : name;
  }

  private void line(String line) {
    yaml.append(line).append('\n');
  }
}
