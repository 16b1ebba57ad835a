package io.sheetberg.workbook.text;

/** Exports write {@code ="007"} so that Excel keeps the zeros. */
public final class ForcedText {
  private static final String START = "=\"";

  private ForcedText() {}

  /** The text inside such a wrapper; any other text as it is. */
  public static String unwrap(String text) {
    int last = text.length() - 1;
    boolean wrapped = text.startsWith(START) && text.indexOf('"', START.length()) == last;
    return wrapped ? text.substring(START.length(), last) : text;
  }
}
