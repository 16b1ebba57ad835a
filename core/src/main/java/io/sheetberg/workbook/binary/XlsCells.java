package io.sheetberg.workbook.binary;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Row;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;

/** Reads the cells and merged ranges among an xls sheet's records. */
final class XlsCells {
  // Excel 2's ids. Later versions add 0x200 to most, and give a cell a style's index.
  private static final int INTEGER = 0x02;
  private static final int NUMBER = 0x03;
  private static final int TEXT = 0x04;
  private static final int TRUTH_OR_ERROR = 0x05;
  private static final int FORMULA = 0x06;
  private static final int RESULT_TEXT = 0x07;
  private static final int ARRAY = 0x21;
  private static final int DATA_TABLE = 0x36;
  private static final int LATER = 0x200;

  private static final int FORMULA_4 = 0x406;
  private static final int SHARED_FORMULA = 0x4BC;
  private static final int PACKED = 0x27E;
  private static final int PACKED_RUN = 0xBD;
  private static final int SHARED_TEXT = 0xFD;
  private static final int RICH_TEXT = 0xD6;
  private static final int MERGES = 0xE5;
  private static final int PACKED_ITEM_BYTES = 6;
  private static final int NOT_A_NUMBER = 0xFFFF;

  private final XlsGlobals globals;
  private final BinaryCells cells;
  private final FormulaTokens formulas;

  XlsCells(XlsGlobals globals, Consumer<Row> rows) {
    this.globals = globals;
    cells = new BinaryCells(globals.strings(), globals.dates(), rows);
    formulas =
        new FormulaTokens(
            globals.version() == XlsGlobals.EXCEL_97
                ? FormulaTokens.Layout.EXCEL_97
                : FormulaTokens.Layout.EXCEL_5);
  }

  /** Whether a record gives cells values. Each that does starts with their row. */
  static boolean holdsValue(int id) {
    int early = id & ~LATER;
    return switch (id) {
      case SHARED_TEXT, PACKED, PACKED_RUN, RICH_TEXT, FORMULA_4 -> true;
      default -> early >= INTEGER && early <= FORMULA;
    };
  }

  void read(BiffRecords records, int id) {
    ByteBuffer data = records.data;
    switch (id) {
      case SHARED_TEXT -> place(records).sharedText(data.getInt());
      case PACKED -> place(records).packedNumber(data.getInt());
      case PACKED_RUN -> readRun(records);
      case LATER + NUMBER -> place(records).number(data.getDouble(), Formula.NONE);
      case LATER + TEXT, RICH_TEXT ->
          place(records).text(globals.text(records, records.nextShort()), Formula.NONE);
      case LATER + TRUTH_OR_ERROR -> readTruthOrError(place(records), records);
      case FORMULA, LATER + FORMULA, FORMULA_4 -> readFormula(records);
      case MERGES -> readMerges(records);
      case INTEGER -> earlyPlace(records).number(records.nextShort(), Formula.NONE);
      case NUMBER -> earlyPlace(records).number(data.getDouble(), Formula.NONE);
      case TEXT ->
          earlyPlace(records).text(globals.text(records, records.nextByte()), Formula.NONE);
      case TRUTH_OR_ERROR -> readTruthOrError(earlyPlace(records), records);
      default -> {}
    }
  }

  List<CellRange> finish() {
    return cells.finish();
  }

  private BinaryCells place(BiffRecords records) {
    cells.moveTo(
        records.nextShort(), records.nextShort(), globals.styles().format(records.nextShort()));
    return cells;
  }

  /** An Excel 2 cell names its number format itself, in the second of three bytes. */
  private BinaryCells earlyPlace(BiffRecords records) {
    int formatId = records.data.get(5) & 0x3F;
    CellFormat format = CellFormat.of(CellStyle.PLAIN, globals.styles().numberFormat(formatId));
    cells.moveTo(records.nextShort(), records.nextShort(), format);
    records.data.position(7);
    return cells;
  }

  private void readRun(BiffRecords records) {
    int row = records.nextShort();
    for (int column = records.nextShort();
        records.data.remaining() >= PACKED_ITEM_BYTES;
        column++) {
      cells.moveTo(row, column, globals.styles().format(records.nextShort()));
      cells.packedNumber(records.data.getInt());
    }
  }

  private static void readTruthOrError(BinaryCells cell, BiffRecords records) {
    int value = records.nextByte();
    if (records.nextByte() == 0) {
      cell.truth(value, Formula.NONE);
    } else {
      cell.error(value, Formula.NONE);
    }
  }

  private void readFormula(BiffRecords records) {
    int row = records.data.getChar(0);
    int column = records.data.getChar(2);
    BinaryCells cell = globals.version() == 2 ? earlyPlace(records) : place(records);
    long result = records.data.getLong();
    Formula formula = classify(records, column);
    int value = (int) (result >>> 16) & 0xFF;
    if (result >>> 48 != NOT_A_NUMBER) {
      cell.number(Double.longBitsToDouble(result), formula);
      return;
    }
    switch ((int) result & 0xFF) {
      case 0 -> cell.text(resultText(records, row, column), formula);
      case 1 -> cell.truth(value, formula);
      case 2 -> cell.error(value, formula);
      default -> {}
    }
  }

  /** The first cell of a shared formula is followed by the formula that they all use. */
  private Formula classify(BiffRecords records, int column) {
    ByteBuffer data = records.data;
    Formula formula = Formula.OTHER;
    if (globals.version() >= XlsGlobals.EXCEL_5 && data.remaining() >= 8) {
      formula = formulas.classify(tokens(data, 20), column);
    }
    if (records.peek() == SHARED_FORMULA) {
      records.next();
      formula = formulas.share(tokens(data, 8), data.get(4) & 0xFF, data.get(5) & 0xFF, column);
    } else if ((records.peek() & ~LATER) == ARRAY || (records.peek() & ~LATER) == DATA_TABLE) {
      records.next();
      formula = Formula.OTHER;
    }
    return formula;
  }

  private static ByteBuffer tokens(ByteBuffer data, int lengthAt) {
    int start = lengthAt + Short.BYTES;
    return data.slice(start, Math.min(data.getChar(lengthAt), data.limit() - start));
  }

  private String resultText(BiffRecords records, int row, int column) {
    while (records.peek() == BiffRecords.CONTINUE) {
      records.next();
    }
    if ((records.peek() & ~LATER) != RESULT_TEXT) {
      throw FaultClassifier.damaged(
          "the result of cell " + Addresses.cell(row + 1, column + 1) + " is missing");
    }
    boolean early = records.next() == RESULT_TEXT;
    return globals.text(records, early ? records.nextByte() : records.nextShort());
  }

  private void readMerges(BiffRecords records) {
    for (int left = records.nextShort(); left > 0 && records.hasMore(); left--) {
      cells.merge(
          records.nextShort(), records.nextShort(), records.nextShort(), records.nextShort());
    }
  }
}
