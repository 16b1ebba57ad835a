package io.sheetberg.workbook.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Limits;
import org.jspecify.annotations.Nullable;

/** Numbers and cell addresses, read straight from bytes. */
final class Literals {
  /** What the methods that give a whole number or an address return for anything else. */
  static final int INVALID = -1;

  /** Every whole number of this many digits is a double. */
  private static final int EXACT_DIGITS = 15;

  private static final int LETTERS = 26;
  private static final int LONGEST_COLUMN = 6;
  private static final int LONGEST_INTEGER = 18;
  private static final double[] POWERS_OF_TEN = {
    1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private Literals() {}

  /** A whole number from 0 up. */
  static int integer(byte[] bytes, int start, int end) {
    long value = 0;
    for (int at = start; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return INVALID;
      }
      value = value * 10 + digit;
    }
    boolean valid = end > start && end - start <= LONGEST_INTEGER && value <= Integer.MAX_VALUE;
    return valid ? (int) value : INVALID;
  }

  /** The nearest double to a decimal number, or NaN if the bytes are no finite number. */
  static double number(byte[] bytes, int length) {
    int start = bytes[0] == '-' ? 1 : 0;
    long digits = 0;
    int point = -1;
    for (int at = start; at < length; at++) {
      int digit = bytes[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = digits * 10 + digit;
      } else if (bytes[at] == '.' && point < 0) {
        point = at;
      } else {
        return anyNumber(bytes, length);
      }
    }
    int count = length - start - (point < 0 ? 0 : 1);
    if (count == 0 || count > EXACT_DIGITS) {
      return anyNumber(bytes, length);
    }
    // Both operands are exact, so the one division rounds correctly.
    double value = point < 0 ? (double) digits : digits / POWERS_OF_TEN[length - point - 1];
    return start == 0 ? value : -value;
  }

  /** An address such as {@code AB12}, for {@link #row} and {@link #column} to take apart. */
  static long address(byte[] bytes, int start, int end) {
    int at = start;
    int column = 0;
    for (; at < end && at - start < LONGEST_COLUMN; at++) {
      int letter = (bytes[at] | 0x20) - 'a';
      if (letter < 0 || letter >= LETTERS) {
        break;
      }
      column = column * LETTERS + letter + 1;
    }
    int row = integer(bytes, at, end);
    return column == 0 || row <= 0 ? INVALID : (long) row << Integer.SIZE | column;
  }

  /** An address that may have dollar signs or spaces around it. */
  static long address(String reference) {
    byte[] bytes = reference.replace("$", "").strip().getBytes(UTF_8);
    return address(bytes, 0, bytes.length);
  }

  static int row(long address) {
    return (int) (address >>> Integer.SIZE);
  }

  static int column(long address) {
    return (int) address;
  }

  /** A range such as {@code A1:B2}, or one cell; null if it is neither. */
  static @Nullable CellRange range(String reference) {
    int colon = reference.indexOf(':');
    long last = address(reference.substring(colon + 1));
    long first = colon < 0 ? last : address(reference.substring(0, colon));
    if (first == INVALID || last == INVALID) {
      return null;
    }
    Limits.COLUMNS.check(Math.max(column(first), column(last)));
    return new CellRange(
        Math.min(row(first), row(last)),
        Math.min(column(first), column(last)),
        Math.max(row(first), row(last)),
        Math.max(column(first), column(last)));
  }

  private static double anyNumber(byte[] bytes, int length) {
    // The library also takes Java's own spellings: 1d, 0x1p3, NaN.
    boolean hexadecimal = length > 2 && ((bytes[1] | 0x20) == 'x' || (bytes[2] | 0x20) == 'x');
    if (hexadecimal || bytes[length - 1] > '9' || bytes[length - 1] < '.') {
      return Double.NaN;
    }
    try {
      double value = JavaDoubleParser.parseDouble(bytes, 0, length);
      return Double.isFinite(value) ? value : Double.NaN;
    } catch (NumberFormatException notNumber) {
      return Double.NaN;
    }
  }
}
