package io.sheetberg.report;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import io.sheetberg.terminal.TerminalText;
import java.util.List;
import org.jsoup.nodes.Element;

/** The parts that the page's sections share. Text enters the page only as text nodes. */
final class Html {
  /** No list on the page is longer, however many files there are. */
  static final int MOST_ROWS = 50;

  private static final int LONGEST_TEXT = 700;

  /** A browser takes a name such as {@code north_east_sales_by_branch} for one word. */
  private static final int LONGEST_WHOLE_WORD = 32;

  private static final Splitter AFTER_SPACES = Splitter.onPattern("(?<= )");
  private static final Splitter AFTER_JOINS = Splitter.onPattern("(?<=[_/])");

  private Html() {}

  static Element add(Element parent, String tag, String className, String text) {
    Element child = parent.appendElement(tag);
    for (String word : AFTER_SPACES.omitEmptyStrings().split(safe(text))) {
      if (word.length() <= LONGEST_WHOLE_WORD) {
        child.appendText(word);
      } else {
        AFTER_JOINS.split(word).forEach(part -> child.appendText(part).appendElement("wbr"));
      }
    }
    return className.isEmpty() ? child : child.attr("class", className);
  }

  static Element add(Element parent, String tag, String className) {
    return add(parent, tag, className, "");
  }

  static Element hint(Element element, String text) {
    return element.attr("title", safe(text));
  }

  static Element section(Element page, String title, String lead) {
    Element section = page.appendElement("section");
    add(section, "h2", "", title);
    add(section, "p", "lead", lead);
    return section;
  }

  /** A section for look-up, of which only the title and a note show until it is clicked. */
  static Element foldedSection(Element page, String title, String note, String lead) {
    Element details = page.appendElement("section").appendElement("details");
    Element summary = details.appendElement("summary");
    add(summary, "h2", "", title);
    add(summary, "span", "badge none", note);
    add(details, "p", "lead", lead);
    return details;
  }

  /** A part that opens on a click, with a count or a word beside its title. */
  static Element fold(Element parent, String title, String note, boolean isOpen) {
    Element details = parent.appendElement("details").attr("open", isOpen);
    Element summary = details.appendElement("summary");
    add(summary, "b", "", title);
    add(summary, "span", "badge none", note);
    return details;
  }

  /** Returns its body. */
  static Element table(Element parent, String className, List<String> headers) {
    Element table = add(add(parent, "div", "scroll"), "table", className);
    Element head = table.appendElement("thead").appendElement("tr");
    headers.forEach(header -> add(head, "th", "", header).attr("scope", "col"));
    return table.appendElement("tbody");
  }

  static Element row(Element body, String name) {
    Element row = body.appendElement("tr");
    hint(add(row, "th", "", name), name).attr("scope", "row");
    return row;
  }

  static void badge(Element row, String state) {
    add(row.appendElement("td"), "span", "badge " + state, state);
  }

  static void legend(Element parent, List<String> states) {
    Element legend = add(parent, "p", "legend");
    states.forEach(state -> add(legend, "span", "badge " + state, state));
  }

  /** Says how many of {@code total} are not on the page, and where they are. */
  static void rest(Element parent, long total, long shown, String where) {
    if (total > shown) {
      add(parent, "p", "lead", "And " + TerminalText.number(total - shown) + " more" + where + ".");
    }
  }

  static <T> List<T> last(List<T> items, int most) {
    return items.subList(Math.max(0, items.size() - most), items.size());
  }

  private static String safe(String text) {
    return TerminalText.safe(Ascii.truncate(text, LONGEST_TEXT, "..."));
  }
}
