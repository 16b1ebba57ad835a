package io.sheetberg.workbook.text;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Row;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One record of a text file, before it is known to line up with its table.
 *
 * @param row its non-empty fields
 * @param fields how many it has, empty ones too
 * @param quoted a bit for each of its first 64 fields that stood in quotes
 * @param source the text as it came, if the parser kept it
 */
record TextLine(Row row, int fields, long quoted, Quoting quoting, @Nullable String source) {
  private static final Pattern RULE = Pattern.compile("[ :]*+(?:-{2,}+|={2,}+)[ :]*+");

  /** How well a line keeps the rules for quotes. */
  enum Quoting {
    REGULAR,
    /** A quoted field has quotes inside it that are not escaped. */
    STRAY,
    /** A quote is never closed. The line's fields treat it as text. */
    UNCLOSED
  }

  boolean isBlank() {
    return row.size() == 0;
  }

  /** The column of the last field that is not empty. */
  int lastFilled() {
    return isBlank() ? 0 : row.column(row.size() - 1);
  }

  /** Columns count from 1. */
  boolean isQuoted(int column) {
    return column <= Long.SIZE && (quoted >>> (column - 1) & 1) != 0;
  }

  String field(int column) {
    int cell = row.indexOf(column);
    return cell < 0 ? "" : row.text(cell);
  }

  FieldKind kind(int column) {
    return FieldKind.of(field(column));
  }

  /** How many fields start with a space, as the words after a comma in prose do. */
  int spacedFields() {
    int spaced = 0;
    for (int cell = 0; cell < row.size(); cell++) {
      int column = row.column(cell);
      spaced += column > 1 && !isQuoted(column) && row.text(cell).charAt(0) == ' ' ? 1 : 0;
    }
    return spaced;
  }

  /** Whether a space follows every separator. */
  boolean isProse() {
    return row.size() > 1 && spacedFields() == row.size() - 1;
  }

  /** Whether it underlines a header, as in Markdown and the output of SQL clients. */
  boolean isRule() {
    return row.size() > 1
        && IntStream.range(0, row.size()).allMatch(cell -> RULE.matcher(row.text(cell)).matches());
  }

  /** The first cell that starts with a quote, for a message. */
  String openQuote() {
    int cell = 0;
    while (cell < row.size() - 1 && !row.text(cell).stripLeading().startsWith("\"")) {
      cell++;
    }
    return Addresses.cell(row.rowNumber(), row.column(cell));
  }

  /** The line as it stands in the file. */
  String text(char separator) {
    if (source != null) {
      return source;
    }
    StringJoiner text = new StringJoiner(String.valueOf(separator));
    for (int column = 1; column <= fields; column++) {
      String field = field(column);
      text.add(isQuoted(column) ? '"' + field.replace("\"", "\"\"") + '"' : field);
    }
    return text.toString();
  }
}
