package io.sheetberg.workbook;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Recognises formulas that only add up cells of their own column. It is strict, because people also
 * write {@code SUM(A4+1)} to number their records, and a record taken for a total is lost.
 */
final class ColumnSum {
  private static final Pattern ROUNDED = Pattern.compile("[=+]*ROUND\\((.*),\\d+\\)");
  private static final Pattern TABLE_TOTAL =
      Pattern.compile("[=+]*SUBTOTAL\\((?:10)?9,[^\\[(),!]*\\[[^\\[@]*]\\)");
  private static final Pattern TOKEN =
      Pattern.compile("SUM\\(|SUBTOTAL\\((?:10)?9,|([A-Z]{1,3})\\d+|[=+,:()]");

  private ColumnSum() {}

  static boolean matches(String text, int column) {
    String formula = text.toUpperCase(Locale.ROOT);
    if (!formula.contains("SUM(") && !formula.contains("SUBTOTAL(")) {
      return false;
    }
    formula = formula.replace("$", "").replace(" ", "");
    if (formula.contains("[")) {
      return TABLE_TOTAL.matcher(formula).matches();
    }
    Matcher rounded = ROUNDED.matcher(formula);
    return addsOnly(rounded.matches() ? rounded.group(1) : formula, Addresses.letters(column));
  }

  private static boolean addsOnly(String formula, String letters) {
    Matcher token = TOKEN.matcher(formula);
    boolean hasCell = false;
    for (int at = 0; at < formula.length(); at = token.end()) {
      if (!token.region(at, formula.length()).lookingAt()) {
        return false;
      }
      String column = token.group(1);
      if (column != null && !column.equals(letters)) {
        return false;
      }
      hasCell |= column != null;
    }
    return hasCell;
  }
}
