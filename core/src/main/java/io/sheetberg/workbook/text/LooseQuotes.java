package io.sheetberg.workbook.text;

import com.google.common.base.CharMatcher;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.UnreadableFileException;
import java.util.ArrayList;
import java.util.List;

/** Splits a line from a writer that does not double the quotes inside its fields. */
final class LooseQuotes {
  private static final CharMatcher QUOTE = CharMatcher.is('"');

  private LooseQuotes() {}

  static List<String> split(String line, char separator, int row) {
    List<String> fields = new ArrayList<>();
    for (int start = 0; start < line.length(); ) {
      int column = fields.size() + 1;
      Limits.COLUMNS.check(column, row, column);
      int end = fieldEnd(line, separator, start);
      if (end < 0) {
        throw new UnreadableFileException(
            "Cell "
                + Addresses.cell(row, column)
                + " opens a quote (\") that is not properly closed, so the rows cannot be told"
                + " apart. Close or remove it, and double each quote inside a quoted field.");
      }
      fields.add(unquoted(line.substring(start, end)));
      start = end + 1;
    }
    return fields;
  }

  /** Where the field ends, or -1 if its quote is still open at the end of the line. */
  private static int fieldEnd(String line, char separator, int start) {
    boolean quoted = line.charAt(start) == '"';
    boolean open = false;
    int quotesInRow = 0;
    for (int at = start; at <= line.length(); at++) {
      char next = at < line.length() ? line.charAt(at) : separator;
      // A lone quote before a separator closes the field, however many stray ones came before.
      if (next == separator && (!open || quotesInRow % 2 == 1)) {
        return at;
      }
      boolean counts = quoted && QUOTE.matches(next);
      open ^= counts;
      quotesInRow = counts && at > start ? quotesInRow + 1 : 0;
    }
    return -1;
  }

  private static String unquoted(String field) {
    String trimmed = field.stripTrailing();
    boolean enclosed = trimmed.length() > 1 && trimmed.startsWith("\"") && trimmed.endsWith("\"");
    return enclosed ? trimmed.substring(1, trimmed.length() - 1).replace("\"\"", "\"") : field;
  }
}
