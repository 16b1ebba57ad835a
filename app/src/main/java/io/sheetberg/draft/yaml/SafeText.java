package io.sheetberg.draft.yaml;

import com.google.common.base.CharMatcher;
import io.sheetberg.terminal.TerminalText;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;

/** Users' text as it may stand in YAML and in a workbook. */
public final class SafeText {
  private static final int LONGEST_EXAMPLE = 30;
  private static final int MOST_LISTED = 6;
  private static final CharMatcher GAPS = CharMatcher.whitespace().or(CharMatcher.javaIsoControl());

  private SafeText() {}

  /** On one line and without invisible characters. A header still matches what it came from. */
  public static String plain(String text) {
    StringBuilder plain = new StringBuilder();
    text.codePoints()
        .filter(point -> Character.getType(point) != Character.FORMAT)
        .forEach(point -> plain.appendCodePoint(isPrintable(point) ? point : ' '));
    return GAPS.trimAndCollapseFrom(plain, ' ');
  }

  public static String example(String text) {
    return plain(
        text.length() > LONGEST_EXAMPLE ? text.substring(0, LONGEST_EXAMPLE) + "..." : text);
  }

  /** A YAML scalar that reads back as exactly this text. */
  public static String quoted(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int point : text.codePoints().toArray()) {
      if (point == '"' || point == '\\') {
        quoted.append('\\').appendCodePoint(point);
      } else if (isPrintable(point)) {
        quoted.appendCodePoint(point);
      } else {
        quoted.append(String.format(Locale.ROOT, "\\U%08x", point));
      }
    }
    return quoted.append('"').toString();
  }

  /** The first few, and how many more there are. */
  public static String list(Collection<String> items) {
    String first = items.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
    int more = items.size() - MOST_LISTED;
    return more > 0 ? first + " and " + TerminalText.number(more) + " more" : first;
  }

  private static boolean isPrintable(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      default -> point != 0xFFFE && point != 0xFFFF;
    };
  }
}
