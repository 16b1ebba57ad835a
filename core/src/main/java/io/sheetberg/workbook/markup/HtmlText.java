package io.sheetberg.workbook.markup;

import com.google.common.base.CharMatcher;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeVisitor;

/** The text that a browser would show, with a line for each block. */
final class HtmlText implements NodeVisitor {
  /** With the no-break space, which exports put in every empty cell. */
  private static final CharMatcher SPACE = CharMatcher.whitespace();

  private static final CharMatcher COLLAPSED = CharMatcher.anyOf(" \t\r\n\f");

  private final StringBuilder text = new StringBuilder();

  private HtmlText() {}

  static String of(List<Node> nodes) {
    HtmlText visitor = new HtmlText();
    nodes.forEach(node -> node.traverse(visitor));
    return SPACE.trimFrom(visitor.text);
  }

  @Override
  public void head(Node node, int depth) {
    if (node instanceof TextNode words) {
      String shown = COLLAPSED.collapseFrom(words.getWholeText(), ' ');
      boolean spaced = text.isEmpty() || COLLAPSED.matches(text.charAt(text.length() - 1));
      text.append(shown, spaced && shown.startsWith(" ") ? 1 : 0, shown.length());
    } else {
      tail(node, depth);
    }
  }

  @Override
  public void tail(Node node, int depth) {
    if (node instanceof Element element && (element.isBlock() || element.nameIs("br"))) {
      while (!text.isEmpty() && COLLAPSED.matches(text.charAt(text.length() - 1))) {
        text.setLength(text.length() - 1);
      }
      text.append('\n');
    }
  }
}
