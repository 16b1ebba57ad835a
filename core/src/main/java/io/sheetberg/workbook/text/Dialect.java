package io.sheetberg.workbook.text;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * What has to be known of a text file before its first record is parsed.
 *
 * @param declarationLines 1 if the first line is Excel's {@code sep=;}, else 0
 * @param wrappedFields if every line stands in quotes as a whole, how many fields each holds; else
 *     0
 * @param padding another separator that only fills up the lines' ends, or {@link Separators#NONE}.
 *     Excel adds it when it saves a file whose own separator it did not know.
 */
record Dialect(char separator, char quote, int declarationLines, int wrappedFields, char padding) {
  private static final int LINES_COMPARED = 50;
  private static final int MOST_TITLES = 5;
  private static final Pattern WRAPPED = Pattern.compile("\"(?:[^\"]++|\"\")++\"");

  static Dialect of(TextFile text) {
    String head = text.head();
    int declarationLines = Separators.isDeclared(head) ? 1 : 0;
    char separator = Separators.find(head);
    List<String> lines =
        head.lines()
            .skip(declarationLines)
            .filter(line -> !line.isBlank())
            .limit(LINES_COMPARED)
            .toList();
    // The head may end in the middle of a line.
    List<String> whole =
        text.isShort() || lines.isEmpty() ? lines : lines.subList(0, lines.size() - 1);
    Dialect plain =
        new Dialect(separator, quote(whole, separator), declarationLines, 0, Separators.NONE);
    Dialect unpadded = plain.unpadding(whole);
    return unpadded.unwrapping(whole.stream().map(unpadded::trim).toList());
  }

  FieldSplitter splitter() {
    return new FieldSplitter(separator, quote, false);
  }

  boolean isPadded() {
    return padding != Separators.NONE;
  }

  /** A line without its padding, and without the byte order mark of a file that was appended. */
  String trim(String line) {
    return CharMatcher.is(padding)
        .trimTrailingFrom(CharMatcher.is(TextFile.BYTE_ORDER_MARK).trimLeadingFrom(line));
  }

  private Dialect unpadding(List<String> lines) {
    List<String> cells = new ArrayList<>();
    int padded = 0;
    for (String line : lines) {
      List<String> fields = splitter().split(line).fields();
      boolean isOneCell = fields.stream().skip(1).allMatch(String::isEmpty);
      padded += isOneCell && fields.size() > 1 ? 1 : 0;
      cells.add(isOneCell ? fields.get(0) : line);
    }
    if (padded < 2 || padded * 3 < lines.size() * 2) {
      return this;
    }
    char inner = Separators.find(String.join("\n", cells));
    return inner != separator && cells.stream().allMatch(cell -> cell.indexOf(inner) >= 0)
        ? new Dialect(inner, quote, declarationLines, 0, separator)
        : this;
  }

  private Dialect unwrapping(List<String> lines) {
    List<String> wrapped = lines.stream().dropWhile(WRAPPED.asMatchPredicate().negate()).toList();
    int titles = lines.size() - wrapped.size();
    if (titles > MOST_TITLES
        || wrapped.size() < 2
        || !wrapped.stream().allMatch(WRAPPED.asMatchPredicate())) {
      return this;
    }
    List<String> inner =
        wrapped.stream().map(line -> splitter().split(line).fields().get(0)).toList();
    char within = Separators.find(String.join("\n", inner));
    FieldSplitter splitter = new FieldSplitter(within, quote, false);
    int[] widths =
        inner.stream().mapToInt(line -> splitter.split(line).fields().size()).distinct().toArray();
    // What looks like a title may be the header of one column of addresses or amounts.
    boolean mayBeOneColumn = titles > 0 && within == ',';
    return widths.length == 1 && widths[0] > 1 && !mayBeOneColumn
        ? new Dialect(within, quote, declarationLines, widths[0], padding)
        : this;
  }

  /** Single quotes, if they enclose a field on most lines and nothing breaks their rules. */
  private static char quote(List<String> lines, char separator) {
    FieldSplitter single = new FieldSplitter(separator, '\'', false);
    FieldSplitter usual = new FieldSplitter(separator, '"', false);
    int enclosing = 0;
    for (String line : lines) {
      if (line.indexOf('\'') >= 0) {
        FieldSplitter.SplitRecord split = single.split(line);
        if (split.quoting() == TextLine.Quoting.UNCLOSED || usual.split(line).quoted() != 0) {
          return '"';
        }
        enclosing += split.quoted() != 0 && split.quoting() == TextLine.Quoting.REGULAR ? 1 : 0;
      }
    }
    return enclosing > 1 && enclosing * 2 > lines.size() ? '\'' : '"';
  }
}
