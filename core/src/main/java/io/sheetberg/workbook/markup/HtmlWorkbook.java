package io.sheetberg.workbook.markup;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.FileSheet;
import io.sheetberg.workbook.FileWorkbook;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.UnreadableFileException;
import io.sheetberg.workbook.Workbook;
import io.sheetberg.workbook.text.MeteredReader;
import io.sheetberg.workbook.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jspecify.annotations.Nullable;

/**
 * A web page as one sheet, laid out as Excel would: its tables one below another, and each line of
 * text around them in a row of its own. Rows leave the page's tree as soon as they are read.
 */
final class HtmlWorkbook {
  private final HtmlGrid grid;
  private final StruckClasses struckClasses = new StruckClasses();
  private @Nullable Element table;

  private HtmlWorkbook(Consumer<Row> rows) {
    grid = new HtmlGrid(rows);
  }

  static Workbook open(TextFile text) {
    return FileWorkbook.of(
        List.of(FileSheet.plain("", Sheet.Kind.GRID, rows -> new HtmlWorkbook(rows).read(text))));
  }

  private List<CellRange> read(TextFile text) throws IOException {
    TableEnds ends = new TableEnds(text.reader());
    MeteredReader characters = new MeteredReader(ends, "row");
    try (characters;
        StreamParser page = new StreamParser(Parser.htmlParser()).parse(characters, "")) {
      for (Iterator<Element> ended = page.iterator(); ended.hasNext(); ) {
        Element element = ended.next();
        if (element.nameIs("style")) {
          struckClasses.addAll(element.data());
        } else if (element.nameIs("tr") && !isText(element)) {
          readRow(element);
          characters.endItem();
        }
      }
      if (table == null) {
        throw new UnreadableFileException(
            "The file is a web page without a table. If Excel saved it, its sheets are in a folder"
                + " beside it. Send the data as an Excel workbook or a CSV file.");
      }
      if (!ends.isClosed()) {
        throw FaultClassifier.damaged("the web page ends in the middle of a table");
      }
      grid.endTable();
      grid.addLines(HtmlText.of(page.document().body().childNodes()));
    }
    return grid.merges();
  }

  /** A table of one column inside a cell only lays out that cell's text. */
  private boolean isText(Element row) {
    Element own = row.closest("table");
    return row.childrenSize() == 1
        && own != null
        && !own.equals(table)
        && own.closest("td, th") != null;
  }

  private void readRow(Element row) {
    Element own = row.parent();
    while (own != null && !own.nameIs("table")) {
      own = own.parent();
    }
    if (table != null && !table.equals(own)) {
      grid.endTable();
    }
    table = own;
    List<Node> before = new ArrayList<>();
    takeBefore(row, before);
    grid.addLines(HtmlText.of(before));
    struckClasses.inline(row);
    grid.addRow(row);
    row.remove();
  }

  /** Takes what stands before a node out of the page, but no cell, whose row would shift. */
  private static void takeBefore(Node node, List<Node> taken) {
    Node parent = node.parent();
    if (parent != null && !node.nameIs("body")) {
      takeBefore(parent, taken);
      while (!parent.nameIs("tr") && node.siblingIndex() > 0) {
        Node earlier = parent.childNode(0);
        taken.add(earlier);
        earlier.remove();
      }
    }
  }
}
