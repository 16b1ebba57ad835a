package io.sheetberg.workbook.binary;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Limits;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Classifies one sheet's compiled formulas. It spells out those made only of the tokens that a
 * total can have, so that {@link Formula#of} judges every format alike. Rows do not matter to that,
 * and are all spelt as 1.
 */
final class FormulaTokens {
  /** How references are stored. */
  enum Layout {
    EXCEL_5,
    EXCEL_97,
    XLSB
  }

  private static final int SHARED = 0x01;
  private static final int ADD = 0x03;
  private static final int UNION = 0x10;
  private static final int RANGE = 0x11;
  private static final int PLUS = 0x12;
  private static final int BRACKETS = 0x15;
  private static final int TABLE_COLUMN = 0x18;
  private static final int ATTRIBUTE = 0x19;
  private static final int INTEGER = 0x1E;
  private static final int FUNCTION = 0x21;
  private static final int VARIADIC_FUNCTION = 0x22;
  private static final int CELL = 0x24;
  private static final int AREA = 0x25;
  private static final int CACHED_AREA = 0x26;
  private static final int CACHED_FUNCTION = 0x29;
  private static final int SHARED_CELL = 0x2C;
  private static final int SHARED_AREA = 0x2D;

  private static final int SUM_ATTRIBUTE = 0x10;
  private static final int SPACE_OR_VOLATILE = 0x41;
  private static final int THIS_ROW = 0x40;
  private static final int RELATIVE_COLUMN = 0x4000;

  /** Longer than any total, and keeps the spelling cheap. */
  private static final int LONGEST_BYTES = 1024;

  private final Layout layout;
  private final List<String> stack = new ArrayList<>();

  /** The latest shared formula over each column. */
  private @Nullable ByteBuffer[] shared = {};

  FormulaTokens(Layout layout) {
    this.layout = layout;
  }

  /** Columns count from 0. */
  Formula classify(ByteBuffer tokens, int column) {
    boolean isShared = tokens.hasRemaining() && tokens.get(0) == SHARED;
    ByteBuffer own = isShared ? (column < shared.length ? shared[column] : null) : tokens;
    if (own == null || own.limit() > LONGEST_BYTES) {
      return Formula.OTHER;
    }
    stack.clear();
    try {
      for (own.rewind().order(ByteOrder.LITTLE_ENDIAN); own.hasRemaining(); ) {
        if (!spell(own, column)) {
          return Formula.OTHER;
        }
      }
    } catch (BufferUnderflowException cutShort) {
      return Formula.OTHER;
    }
    return stack.size() == 1 ? Formula.of(stack.get(0), column + 1) : Formula.OTHER;
  }

  /** Keeps a formula for the cells that share it, and classifies it for the first of them. */
  Formula share(ByteBuffer tokens, int firstColumn, int lastColumn, int column) {
    Limits.COLUMNS.check(lastColumn + 1L);
    shared = lastColumn < shared.length ? shared : Arrays.copyOf(shared, lastColumn + 1);
    ByteBuffer kept =
        tokens.limit() > LONGEST_BYTES ? null : ByteBuffer.allocate(tokens.limit()).put(tokens);
    Arrays.fill(shared, firstColumn, lastColumn + 1, kept);
    return classify(tokens, column);
  }

  /** False at a token that no total has. */
  private boolean spell(ByteBuffer tokens, int column) {
    int stored = tokens.get() & 0xFF;
    // An operand has three ids, for use as a reference, a value or an array.
    int token = stored < 0x20 ? stored : (stored & 0x1F) | 0x20;
    return switch (token) {
      case CELL, SHARED_CELL -> reference(tokens, 1, token == CELL ? -1 : column);
      case AREA, SHARED_AREA -> reference(tokens, 2, token == AREA ? -1 : column);
      case INTEGER -> stack.add(Integer.toString(tokens.getChar()));
      case ADD -> join("", "+", 2, "");
      case UNION -> join("", ",", 2, "");
      case RANGE -> join("", ":", 2, "");
      case BRACKETS -> join("(", "", 1, ")");
      case PLUS -> true;
      case ATTRIBUTE -> attribute(tokens.get() & 0xFF, tokens);
      case FUNCTION -> call(2, tokens.getChar());
      case VARIADIC_FUNCTION -> call(tokens.get() & 0x7F, tokens.getChar());
      case CACHED_AREA -> skip(tokens, 6);
      case CACHED_FUNCTION -> skip(tokens, 2);
      case TABLE_COLUMN -> layout == Layout.XLSB && tableColumn(tokens);
      default -> false;
    };
  }

  /** In a shared formula, a relative column counts from {@code base}; elsewhere that is -1. */
  private boolean reference(ByteBuffer tokens, int corners, int base) {
    int[] flags = new int[corners];
    for (int corner = 0; corner < corners; corner++) {
      flags[corner] = layout == Layout.XLSB ? tokens.getInt() : tokens.getChar();
    }
    for (int corner = 0; corner < corners; corner++) {
      int stored = layout == Layout.EXCEL_5 ? tokens.get() & 0xFF : tokens.getChar();
      boolean relative =
          ((layout == Layout.EXCEL_5 ? flags[corner] : stored) & RELATIVE_COLUMN) != 0;
      int column = stored + (relative && base >= 0 ? base : 0);
      stack.add(Addresses.letters((column & (layout == Layout.XLSB ? 0x3FFF : 0xFF)) + 1) + "1");
    }
    return join("", ":", corners, "");
  }

  private boolean attribute(int kind, ByteBuffer tokens) {
    return skip(tokens, 2)
        && (kind == SUM_ATTRIBUTE ? join("SUM(", "", 1, ")") : (kind & ~SPACE_OR_VOLATILE) == 0);
  }

  private boolean call(int arguments, int function) {
    return switch (function) {
      case 4 -> join("SUM(", ",", arguments, ")");
      case 27 -> join("ROUND(", ",", arguments, ")");
      case 344 -> join("SUBTOTAL(", ",", arguments, ")");
      default -> false;
    };
  }

  private boolean tableColumn(ByteBuffer tokens) {
    return skip(tokens, 3)
        && stack.add((tokens.getChar() & THIS_ROW) == 0 ? "[A]" : "[@A]")
        && skip(tokens, 8);
  }

  /** Replaces the last operands with one. */
  private boolean join(String before, String between, int count, String after) {
    if (count > stack.size()) {
      return false;
    }
    List<String> operands = stack.subList(stack.size() - count, stack.size());
    String joined = before + String.join(between, operands) + after;
    operands.clear();
    return stack.add(joined);
  }

  private static boolean skip(ByteBuffer tokens, int bytes) {
    boolean there = bytes <= tokens.remaining();
    tokens.position(there ? tokens.position() + bytes : tokens.limit());
    return there;
  }
}
