package io.sheetberg.workbook.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import com.google.common.primitives.Ints;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Powers;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers and cell addresses, read straight from arrays that {@link ByteWords} can load from. */
final class Literals {
  /** What the methods that give a whole number or an address return for anything else. */
  static final int INVALID = -1;

  private static final int LETTERS = 26;
  private static final int LONGEST_COLUMN = 6;

  private Literals() {}

  /** A whole number from 0 up. */
  static int integer(byte[] bytes, int start, int end) {
    int count = end - start;
    if (count > Long.BYTES) {
      Integer value = Ints.tryParse(new String(bytes, start, count, UTF_8));
      return value == null || value < 0 ? INVALID : value;
    }
    long word = ByteWords.load(bytes, start);
    return count == 0 || ByteWords.digits(word) < count ? INVALID : ByteWords.value(word, count);
  }

  /** The nearest double to a decimal number, or NaN if the bytes are no finite number. */
  static double number(byte[] bytes, int length) {
    int start = bytes[0] == '-' ? 1 : 0;
    long word = ByteWords.load(bytes, start);
    int whole = Math.min(ByteWords.digits(word), length - start);
    int decimals = length - start - whole - 1;
    if (whole == 0 || decimals >= Long.BYTES) {
      return anyNumber(bytes, length);
    }
    double value = ByteWords.value(word, whole);
    if (decimals >= 0) {
      int fraction = integer(bytes, length - decimals, length);
      if (fraction == INVALID || bytes[start + whole] != '.') {
        return anyNumber(bytes, length);
      }
      // With 15 digits at most, all is exact up to the division, which rounds correctly.
      double scale = Powers.ofTen(decimals);
      value = (value * scale + fraction) / scale;
    }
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
    return address(Arrays.copyOf(bytes, bytes.length + Long.BYTES), 0, bytes.length);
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
