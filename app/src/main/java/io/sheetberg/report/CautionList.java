package io.sheetberg.report;

import io.sheetberg.health.Caution;
import io.sheetberg.terminal.TerminalText;
import java.util.List;
import org.jsoup.nodes.Element;

/** The cautions by kind. Short lists are open, the gravest first, until about a screen is full. */
final class CautionList {
  private static final int MOST_OPEN = 10;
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
                  found.size() <= SHORT_LIST
                      && section.select("[open] li").size() + found.size() <= MOST_OPEN;
              list(
                  Html.fold(section, kind.heading(), TerminalText.number(found.size()), isOpen),
                  found);
            });
  }

  private static void list(Element details, List<Caution> cautions) {
    Element list = details.appendElement("ul");
    for (Caution caution : cautions.subList(0, Math.min(cautions.size(), Html.MOST_ROWS))) {
      Element item = list.appendElement("li");
      if (!caution.place().isEmpty()) {
        Html.add(item, "b", "", caution.place());
      }
      Html.add(item, "p", "", caution.message());
    }
    Html.rest(
        details, cautions.size(), Html.MOST_ROWS, "; `sheetberg status --json` lists them all");
  }
}
