package io.sheetberg.workbook.text;

import java.util.List;
import java.util.regex.Pattern;

/**
 * What has to be known of a text file before its first record is parsed.
 *
 * @param declarationLines 1 if the first line is Excel's {@code sep=;}, else 0
 * @param wrappedFields if every line stands in quotes as a whole, how many fields each holds; else
 *     0
 */
record Dialect(char separator, char quote, int declarationLines, int wrappedFields) {
  private static final int LINES_COMPARED = 50;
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
    Dialect plain = new Dialect(separator, quote(whole, separator), declarationLines, 0);
    return whole.size() > 1 && whole.stream().allMatch(WRAPPED.asMatchPredicate())
        ? plain.unwrapping(whole)
        : plain;
  }

  FieldSplitter splitter() {
    return new FieldSplitter(separator, quote, false);
  }

  private Dialect unwrapping(List<String> lines) {
    List<String> inner =
        lines.stream().map(line -> splitter().split(line).fields().get(0)).toList();
    Dialect within =
        new Dialect(Separators.find(String.join("\n", inner)), quote, declarationLines, 0);
    int[] widths =
        inner.stream()
            .mapToInt(line -> within.splitter().split(line).fields().size())
            .distinct()
            .toArray();
    return widths.length == 1 && widths[0] > 1
        ? new Dialect(within.separator, quote, declarationLines, widths[0])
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
