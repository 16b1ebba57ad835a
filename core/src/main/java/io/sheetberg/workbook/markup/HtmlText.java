package io.sheetberg.workbook.markup;

import com.google.common.base.CharMatcher;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.TextRuns;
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

  private final boolean dropsStruck;

  /** The depth of the struck or hidden element that is being passed over, or -1. */
  private int droppedDepth = -1;

  private boolean hasStruck;

  private HtmlText(boolean dropsStruck) {
    this.dropsStruck = dropsStruck;
  }

  static String of(List<Node> nodes) {
    return new HtmlText(false).read(nodes);
  }

  /** A cell's text without what is struck out. If that is all of it, the cell is struck instead. */
  static TextRuns.VisibleText ofCell(List<Node> nodes, CellStyle style) {
    HtmlText visitor = new HtmlText(true);
    String kept = visitor.read(nodes);
    return kept.isEmpty() && visitor.hasStruck
        ? new TextRuns.VisibleText(of(nodes), style.withStruck(true))
        : new TextRuns.VisibleText(kept, style);
  }

  private String read(List<Node> nodes) {
    nodes.forEach(node -> node.traverse(this));
    return SPACE.trimFrom(text);
  }

  private static boolean strikes(Element element) {
    return element.nameIs("s")
        || element.nameIs("strike")
        || element.nameIs("del")
        || element.attr("style").contains("line-through");
  }

  /** Pages hide a key for sorting before the figure that they show. */
  private static boolean isHidden(Element element) {
    return element.hasAttr("hidden")
        || element.attr("style").replace(" ", "").contains("display:none");
  }

  @Override
  public void head(Node node, int depth) {
    if (droppedDepth < 0 && node instanceof Element element) {
      boolean isStruck = dropsStruck && strikes(element);
      droppedDepth = isStruck || isHidden(element) ? depth : -1;
      hasStruck |= isStruck;
    }
    if (droppedDepth >= 0) {
      return;
    }
    if (node instanceof TextNode words) {
      String shown = COLLAPSED.collapseFrom(words.getWholeText(), ' ');
      boolean spaced = text.isEmpty() || COLLAPSED.matches(text.charAt(text.length() - 1));
      if (words.parentNameIs("sup")) {
        TextRuns.appendRaised(text, shown);
      } else {
        text.append(shown, spaced && shown.startsWith(" ") ? 1 : 0, shown.length());
      }
    } else {
      tail(node, depth);
    }
  }

  @Override
  public void tail(Node node, int depth) {
    droppedDepth = depth == droppedDepth ? -1 : droppedDepth;
    if (node instanceof Element element && (element.isBlock() || element.nameIs("br"))) {
      while (!text.isEmpty() && COLLAPSED.matches(text.charAt(text.length() - 1))) {
        text.setLength(text.length() - 1);
      }
      text.append('\n');
    }
  }
}
