package io.sheetberg.terminal;

import java.util.Locale;

/** Makes text from users' files safe to show: it can neither move the cursor nor reorder a line. */
public final class TerminalText {
  private TerminalText() {}

  /** One line, with control characters and direction overrides spelled out. */
  public static String safe(String text) {
    return safeLines(text).replace('\n', ' ').replace('\t', ' ');
  }

  /** As {@link #safe}, keeping tabs and line breaks. */
  public static String safeLines(String lines) {
    String text = lines.replace("\r\n", "\n").replace('\r', '\n');
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((Character.isISOControl(c) && c != '\n' && c != '\t') || changesDirection(c)) {
        safe.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** A count with its noun: {@code 1 file}, {@code 1,200 files}. */
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  private static boolean changesDirection(char c) {
    return (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  }
}
