package io.sheetberg.conform.cells;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.regex.Pattern;

/** The parts that messages share. */
public final class Messages {
  /** Stands for a cell that is sensitive, or that its contract leaves out. */
  public static final String WITHHELD = "(withheld)";

  private static final Pattern QUOTED =
      Pattern.compile("(?s)(?:\"|(?<!\\p{L})').*(?:\"|'(?!\\p{L}))");
  private static final int LONGEST_QUOTE = 80;
  private static final int LONGEST_LIST = 12;
  private static final int MOST_DECIMALS = 4;
  private static final MathContext EXCEL_DIGITS = new MathContext(15);

  private Messages() {}

  /** The subject of a sentence about a sheet. */
  public static String sheet(String name) {
    return name.isEmpty() ? "The file" : "Sheet " + quote(name);
  }

  /** A user's text, on one line and short enough to read. */
  public static String quote(String text) {
    return '"' + CharMatcher.javaIsoControl().replaceFrom(shorten(text), ' ') + '"';
  }

  /** A message without all that lies between its first quotation mark and its last. */
  public static String withoutQuotes(String message) {
    return QUOTED.matcher(message).replaceFirst(WITHHELD);
  }

  public static String shorten(String text) {
    if (text.length() <= LONGEST_QUOTE) {
      return text;
    }
    int end = LONGEST_QUOTE - (Character.isLowSurrogate(text.charAt(LONGEST_QUOTE)) ? 1 : 0);
    return text.substring(0, end) + "...";
  }

  public static String list(List<String> items) {
    return list(items, items.size());
  }

  /** At most so many items, and how many more there are. */
  public static String list(List<String> items, int most, String separator) {
    return list(items, items.size(), most, separator);
  }

  /** The first few of {@code total} items. */
  static String list(List<String> first, long total) {
    return list(first, total, LONGEST_LIST, ", ");
  }

  private static String list(List<String> first, long total, int most, String separator) {
    int shown = Math.min(first.size(), most);
    String list = String.join(separator, first.subList(0, shown));
    return total > shown ? list + " and " + (total - shown) + " more" : list;
  }

  /** A sum without its binary noise. */
  public static String amount(double amount) {
    if (!Double.isFinite(amount)) {
      return Double.toString(amount);
    }
    BigDecimal shown = BigDecimal.valueOf(amount).round(EXCEL_DIGITS);
    return shown.setScale(MOST_DECIMALS, RoundingMode.HALF_UP).stripTrailingZeros().toPlainString();
  }
}
