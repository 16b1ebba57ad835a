package io.sheetberg.workbook;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * What an Excel number format says about a stored number. POI's classifier is not used because it
 * loads a logging framework, and takes East Asian built-in dates for numbers.
 *
 * @param type {@code NUMBER}, {@code DATE}, {@code DATETIME}, {@code TIME} or {@code DURATION}
 * @param decimals as in {@link CellStyle}, like the other components
 */
public record NumberFormat(
    CellType type, int decimals, boolean percent, int zeroPadding, AmountMarks marks) {
  public static final NumberFormat GENERAL = of(CellType.NUMBER);

  private static final String PLACEHOLDERS = "0#?.,%@/";

  public NumberFormat(CellType type, int decimals, boolean percent, int zeroPadding) {
    this(type, decimals, percent, zeroPadding, AmountMarks.NONE);
  }

  /** The format that an id stands for where the workbook does not spell it out. */
  public static NumberFormat builtIn(int id) {
    return switch (id) {
      case 1, 3, 5, 6, 37, 38, 41, 42, 59, 61 -> parse("0");
      case 2, 4, 7, 8, 39, 40, 43, 44, 60, 62 -> parse("0.00");
      case 9, 67 -> parse("0%");
      case 10, 68 -> parse("0.00%");
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 34, 35, 36 -> of(CellType.DATE);
      case 50, 51, 52, 53, 54, 55, 56, 57, 58, 71, 72, 73, 74, 81 -> of(CellType.DATE);
      case 18, 19, 20, 21, 32, 33, 45, 47, 75, 76, 78, 80 -> of(CellType.TIME);
      case 22, 77 -> of(CellType.DATETIME);
      case 46, 79 -> of(CellType.DURATION);
      default -> GENERAL;
    };
  }

  /** Classifies a format code, such as {@code #,##0.00} or {@code d mmm yy}. */
  public static NumberFormat parse(String code) {
    String symbols = symbols(code.toLowerCase(Locale.ROOT));
    boolean isGeneral = symbols.contains("general") || symbols.contains("standard");
    CellType type = isGeneral ? CellType.NUMBER : type(symbols);
    if (type != CellType.NUMBER) {
      return of(type);
    }
    NumberFormat digits = isGeneral ? GENERAL : number(symbols);
    AmountMarks marks =
        AmountMarks.of(literals(code.replaceAll("(?i)general|standard|e[+-]0", "")));
    return new NumberFormat(type, digits.decimals, digits.percent, digits.zeroPadding, marks);
  }

  /** The text that each section shows beside its digits. {@code [$€-2]} shows €. */
  private static List<String> literals(String code) {
    List<String> sections = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < code.length(); at++) {
      char symbol = code.charAt(at);
      if (symbol == '"' || symbol == '[') {
        int close = code.indexOf(symbol == '"' ? '"' : ']', at + 1);
        int end = close < 0 ? code.length() : close;
        String inner = code.substring(at + 1, end);
        if (symbol == '"' || inner.startsWith("$")) {
          text.append(symbol == '"' ? inner : inner.substring(1).replaceFirst("-.*", ""));
        }
        at = end;
      } else if (symbol == '\\' || symbol == '_' || symbol == '*') {
        at++;
        text.append(symbol == '\\' && at < code.length() ? code.substring(at, at + 1) : "");
      } else if (symbol == ';') {
        sections.add(text.toString());
        text.setLength(0);
      } else if (PLACEHOLDERS.indexOf(symbol) < 0) {
        text.append(symbol);
      }
    }
    sections.add(text.toString());
    return sections;
  }

  private static NumberFormat of(CellType type) {
    return new NumberFormat(type, -1, false, 0);
  }

  /** The first section without literals, colours and locales; elapsed time leaves a bracket. */
  private static String symbols(String code) {
    StringBuilder symbols = new StringBuilder();
    for (int at = 0; at < code.length() && code.charAt(at) != ';'; at++) {
      char symbol = code.charAt(at);
      if (symbol == '"' || symbol == '[') {
        int close = code.indexOf(symbol == '"' ? '"' : ']', at + 1);
        int end = close < 0 ? code.length() : close;
        if (symbol == '[' && isElapsed(code.substring(at + 1, end))) {
          symbols.append(code, at, end);
        }
        at = end;
      } else if (symbol == '\\' || symbol == '_' || symbol == '*') {
        at++;
      } else {
        symbols.append(symbol);
      }
    }
    return symbols.toString();
  }

  private static boolean isElapsed(String bracketed) {
    return !bracketed.isEmpty() && count(bracketed, "hms") == bracketed.length();
  }

  private static CellType type(String symbols) {
    if (symbols.contains("[")) {
      return CellType.DURATION;
    }
    // Beside digits, letters are a unit that the writer did not quote: "0.0 m", "USD #,##0".
    boolean digits =
        count(symbols, "#") > 0 || (count(symbols, "0") > 0 && !hasFractionOfSecond(symbols));
    if (digits && !symbols.contains("yy")) {
      return CellType.NUMBER;
    }
    boolean time = count(symbols, "hs") > 0 || symbols.contains("am/pm");
    boolean month = symbols.contains(time ? "mmm" : "m");
    if (month || count(symbols, "yd") > 0 || symbols.contains("aaa")) {
      return time ? CellType.DATETIME : CellType.DATE;
    }
    return time ? CellType.TIME : CellType.NUMBER;
  }

  /** Tells "mm:ss.000" from "Rs.0.00". */
  private static boolean hasFractionOfSecond(String symbols) {
    int fraction = Math.max(symbols.indexOf("s.0"), symbols.indexOf("s,0"));
    return fraction == 0 || (fraction > 0 && "sm:.".indexOf(symbols.charAt(fraction - 1)) >= 0);
  }

  private static NumberFormat number(String symbols) {
    int percents = count(symbols, "%");
    int lastDigit = Math.max(symbols.lastIndexOf('0'), symbols.lastIndexOf('#'));
    boolean scaled = symbols.startsWith(",", lastDigit + 1) || symbols.contains(",.");
    boolean scientific = symbols.contains("e+") || symbols.contains("e-");
    if (lastDigit < 0 || scaled || scientific || symbols.contains("/")) {
      return new NumberFormat(CellType.NUMBER, -1, percents > 0, 0);
    }
    int point = symbols.lastIndexOf('.', lastDigit);
    int decimals = point < 0 ? 0 : count(symbols.substring(point), "0#?");
    int zeros = count(symbols, "0");
    boolean padded = zeros > 1 && count(symbols, "#?.,%") == 0;
    return new NumberFormat(
        CellType.NUMBER, decimals + 2 * percents, percents > 0, padded ? zeros : 0);
  }

  private static int count(String text, String wanted) {
    int count = 0;
    for (int at = 0; at < text.length(); at++) {
      if (wanted.indexOf(text.charAt(at)) >= 0) {
        count++;
      }
    }
    return count;
  }
}
