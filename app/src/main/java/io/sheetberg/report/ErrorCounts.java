package io.sheetberg.report;

import static io.sheetberg.terminal.TerminalText.number;

import io.sheetberg.report.AuditReader.Fault;
import io.sheetberg.terminal.TerminalText;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Element;

/** The errors of invalid records, counted by column and rule. */
final class ErrorCounts {
  private static final int MOST_KINDS = 15;

  private static final class ErrorGroup {
    private final String table;
    private final Fault example;
    private final Set<String> files = new HashSet<>();
    private long count;

    ErrorGroup(String table, Fault example) {
      this.table = table;
      this.example = example;
    }

    String name() {
      return example.column().isEmpty() ? table : table + "." + example.column();
    }
  }

  private final Map<List<String>, ErrorGroup> kinds = new HashMap<>();

  void add(String table, Fault fault) {
    ErrorGroup kind =
        kinds.computeIfAbsent(
            List.of(table, fault.column(), fault.rule()), key -> new ErrorGroup(table, fault));
    kind.count++;
    kind.files.add(fault.file());
  }

  void draw(Element page) {
    if (kinds.isEmpty()) {
      return;
    }
    Element section =
        Html.foldedSection(
            page,
            "Commonest errors",
            TerminalText.count(kinds.size(), "kind"),
            "Each table's invalid rows are in <table>_invalid.");
    Element body =
        Html.table(section, "list", List.of("column", "rule", "errors", "files", "example"));
    kinds.values().stream()
        .sorted(
            Comparator.comparingLong((ErrorGroup kind) -> -kind.count)
                .thenComparing(ErrorGroup::name))
        .limit(MOST_KINDS)
        .forEach(
            kind -> {
              Element row = Html.row(body, kind.name());
              Html.add(row, "td", "", kind.example.rule());
              Html.add(row, "td", "figure", number(kind.count));
              Html.add(row, "td", "figure", number(kind.files.size()));
              Element example = Html.add(row, "td", "", kind.example.message());
              Html.add(example, "small", "", kind.example.place());
            });
    Html.rest(section, kinds.size(), MOST_KINDS, " kinds");
  }
}
