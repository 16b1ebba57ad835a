package io.sheetberg.conform.cells;

import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellText;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.text.Normalizer;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** A cell as text. */
public final class CellDisplay {
  public static final String SEPARATOR = " | ";

  private static final Pattern EMPTY_DECIMALS = Pattern.compile("^(-?\\d+)(?:\\.00?|(\\.[1-9])0)$");

  private CellDisplay() {}

  /** The cell as it came: untrimmed, and with the zeros that its format pads it with. */
  public static String asSent(Row row, int cell) {
    String text = row.asText(cell);
    CellType type = row.type(cell);
    if (type == CellType.UNSAVED) {
      return "=" + text;
    }
    boolean isPadded = type == CellType.NUMBER && isPadded(row, cell);
    return isPadded ? Strings.padStart(text, row.style(cell).zeroPadding(), '0') : text;
  }

  /** As {@link #asSent}, with the currency or unit that a number's format shows. */
  public static String withUnit(Row row, int cell) {
    String unit = row.type(cell) == CellType.NUMBER ? row.style(cell).marks().unit() : "";
    return unit.isEmpty() ? asSent(row, cell) : asSent(row, cell) + " " + unit;
  }

  /** Whether a number is whole and has a format such as {@code 000000}. */
  public static boolean isPadded(Row row, int cell) {
    double number = row.number(cell);
    return row.style(cell).zeroPadding() > 1 && number >= 0 && number == Math.rint(number);
  }

  /** The cell as a {@code string} column holds it. */
  public static String plain(Row row, int cell) {
    return clean(asSent(row, cell));
  }

  /** Without the spaces around it or a forced-text apostrophe, and with its accents composed. */
  static String clean(String text) {
    return composed(trimmed(text));
  }

  /** macOS writes ö as two characters, which SQL would not group with the usual one. */
  private static String composed(String text) {
    for (int at = 1; at < text.length(); at++) {
      char c = text.charAt(at);
      if (c >= '\u0300' && Character.getType(c) == Character.NON_SPACING_MARK) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
      }
    }
    return text;
  }

  private static String trimmed(String text) {
    if (text.isEmpty()
        || (isVisible(text.charAt(0)) && isVisible(text.charAt(text.length() - 1)))) {
      return text;
    }
    String trimmed = CellText.trim(text);
    return isForcedText(trimmed) ? CellText.trim(trimmed.substring(1)) : trimmed;
  }

  /** Whether two cells of a row say the same. */
  public static boolean agree(Row row, int cell, int other) {
    if (row.exactNumber(cell) == null && row.exactNumber(other) == null) {
      return row.number(cell) == row.number(other);
    }
    return withoutEmptyDecimals(plain(row, cell)).equals(withoutEmptyDecimals(plain(row, other)));
  }

  public static String describe(Row row, int cell) {
    String address = Addresses.cell(row.rowNumber(), row.column(cell));
    return address + " is " + Messages.quote(asSent(row, cell));
  }

  public static String content(Row row) {
    StringJoiner content = new StringJoiner(SEPARATOR);
    for (int cell = 0; cell < row.size(); cell++) {
      content.add(asSent(row, cell));
    }
    return content.toString();
  }

  /** 10.50 is 10.5 and 1.0 is 1, but 1.000 may be a thousand. */
  private static String withoutEmptyDecimals(String text) {
    return EMPTY_DECIMALS.matcher(text).replaceFirst("$1$2");
  }

  private static boolean isVisible(char c) {
    return c > '\'' && c < 0x80;
  }

  /**
   * Whether the text starts with the apostrophe that makes Excel keep digits as text, as in '007.
   * One before a plain word is part of it: 's-Hertogenbosch, 'quoted'.
   */
  private static boolean isForcedText(String text) {
    return text.length() > 1
        && text.charAt(0) == '\''
        && !text.endsWith("'")
        && (!Character.isLetter(text.charAt(1))
            || CharMatcher.inRange('0', '9').matchesAnyOf(text));
  }
}
