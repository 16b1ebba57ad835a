package io.sheetberg.workbook.markup;

import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Locale;

/** Watches a page's end go by. HTML parsers close a table that was cut short without a word. */
final class TableEnds extends FilterReader {
  private static final int KEPT_CHARACTERS = 16 << 10;

  private final StringBuilder tail = new StringBuilder();

  TableEnds(Reader page) {
    super(page);
  }

  @Override
  public int read(char[] buffer, int offset, int length) throws IOException {
    int count = in.read(buffer, offset, length);
    if (count > 0) {
      tail.delete(0, Math.max(0, tail.length() - KEPT_CHARACTERS)).append(buffer, offset, count);
    }
    return count;
  }

  /** Whether the last cell is followed by the end of its table or of the page. */
  boolean isClosed() {
    String end = tail.toString().toLowerCase(Locale.ROOT);
    int lastCell = Math.max(end.lastIndexOf("<td"), end.lastIndexOf("<tr"));
    return lastCell < 0
        || end.indexOf("</table", lastCell) >= 0
        || end.indexOf("</body", lastCell) >= 0
        || end.indexOf("</html", lastCell) >= 0;
  }
}
