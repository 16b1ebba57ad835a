package io.sheetberg.report;

import io.sheetberg.health.Caution;
import io.sheetberg.terminal.TerminalText;
import java.util.List;
import java.util.Objects;
import org.jsoup.nodes.Element;

/** The cautions by kind. The first kinds are open, and the others are folded. */
final class CautionList {
  private static final int OPEN_KINDS = 3;
  private static final int SHORT_LIST = 6;

  private CautionList() {}

  static void draw(Element page, List<Caution> all) {
    List<Caution> cautions = all.stream().filter(c -> !c.kind().isWaitingFile()).toList();
    if (cautions.isEmpty()) {
      return;
    }
    Element section =
        Html.section(page, "Cautions", "Each of these could change a sum. The gravest come first.");
    Caution.byKind(cautions)
        .forEach(
            (kind, found) -> {
              boolean isOpen =
                  section.select("details").size() < OPEN_KINDS && found.size() <= SHORT_LIST;
              list(
                  Html.fold(section, kind.heading(), TerminalText.number(found.size()), isOpen),
                  found);
            });
  }

  private static void list(Element details, List<Caution> cautions) {
    Element body = Html.table(details, "list", List.of("where", "what"));
    for (Caution caution : cautions.subList(0, Math.min(cautions.size(), Html.MOST_ROWS))) {
      Element row = Html.row(body, Objects.toString(caution.table(), ""));
      Html.add(row.child(0), "small", "", Objects.toString(caution.file(), ""));
      Html.add(row, "td", "", caution.message());
    }
    Html.rest(
        details, cautions.size(), Html.MOST_ROWS, "; `sheetberg status --json` lists them all");
  }
}
