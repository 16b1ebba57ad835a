package io.sheetberg.workbook.binary;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.DateSystem;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.SharedStrings;
import io.sheetberg.workbook.TextRuns;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.poi.hssf.util.RKUtil;
import org.apache.poi.ss.usermodel.FormulaError;
import org.jspecify.annotations.Nullable;

/** Makes rows of the values that xls and xlsb store alike. It is given places counted from 0. */
final class BinaryCells {
  private final SharedStrings strings;
  private final DateSystem dates;
  private final Consumer<Row> rows;
  private final RowBuilder builder = new RowBuilder();
  private final List<CellRange> merges = new ArrayList<>();
  private int row;
  private int column;
  private CellFormat format = CellFormat.GENERAL;

  /** Each row goes to {@code rows} in the order stored. */
  BinaryCells(SharedStrings strings, DateSystem dates, Consumer<Row> rows) {
    this.strings = strings;
    this.dates = dates;
    this.rows = rows;
  }

  /** Says where the next value goes. */
  void moveTo(int storedRow, int storedColumn, CellFormat cellFormat) {
    if (storedRow + 1 != row) {
      Limits.ROWS.check(Integer.toUnsignedLong(storedRow) + 1);
      endRow();
      row = storedRow + 1;
    }
    Limits.COLUMNS.check(Integer.toUnsignedLong(storedColumn) + 1);
    column = storedColumn + 1;
    format = cellFormat;
  }

  void number(double value, Formula formula) {
    if (Double.isFinite(value)) {
      dates.addNumber(builder, column, value, format, formula);
    } else {
      error(FormulaError.NUM.getCode(), formula);
    }
  }

  void packedNumber(int packed) {
    number(RKUtil.decodeNumber(packed), Formula.NONE);
  }

  void text(String text, Formula formula) {
    text(text, null, formula);
  }

  void text(String text, @Nullable TextRuns runs, Formula formula) {
    if (!text.isEmpty()) {
      builder.richText(column, text, runs, format.style(), formula);
      Limits.ROW_LENGTH.check(builder.characters(), row, column);
    }
  }

  void sharedText(int index) {
    if (!strings.addTo(builder, column, index, format.style(), Formula.NONE)) {
      throw FaultClassifier.damaged(
          "the text of cell " + Addresses.cell(row, column) + " is missing");
    }
    Limits.ROW_LENGTH.check(builder.characters(), row, column);
  }

  void truth(int value, Formula formula) {
    builder.add(column, CellType.BOOLEAN, value == 0 ? 0 : 1, null, format.style(), formula);
  }

  void error(int code, Formula formula) {
    FormulaError error =
        FormulaError.isValidCode(code) ? FormulaError.forInt(code) : FormulaError.VALUE;
    builder.add(column, CellType.ERROR, 0, error.getString(), format.style(), formula);
  }

  void merge(int firstRow, int lastRow, int firstColumn, int lastColumn) {
    boolean rowsFit = firstRow >= 0 && firstRow <= lastRow && lastRow < Limits.ROWS.maximum();
    if (rowsFit
        && firstColumn >= 0
        && firstColumn <= lastColumn
        && lastColumn < Limits.COLUMNS.maximum()) {
      merges.add(new CellRange(firstRow + 1, firstColumn + 1, lastRow + 1, lastColumn + 1));
      Limits.MERGES.check(merges.size());
    }
  }

  /** Hands over the last row and gives the merged ranges. */
  List<CellRange> finish() {
    endRow();

    return merges;
  }

  private void endRow() {
    if (!builder.isEmpty()) {
      rows.accept(builder.build(row));
    }
  }
}
