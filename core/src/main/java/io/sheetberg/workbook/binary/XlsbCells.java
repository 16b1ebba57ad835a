package io.sheetberg.workbook.binary;

import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.FaultClassifier;
import io.sheetberg.workbook.Formula;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the cells and merged ranges among an xlsb sheet's records. */
final class XlsbCells {
  private static final int ROW = 0;
  private static final int BLANK = 1;
  private static final int PACKED = 2;
  private static final int ERROR = 3;
  private static final int TRUTH = 4;
  private static final int NUMBER = 5;
  private static final int TEXT = 6;
  private static final int SHARED_TEXT = 7;
  private static final int TEXT_FORMULA = 8;
  private static final int NUMBER_FORMULA = 9;
  private static final int TRUTH_FORMULA = 10;
  private static final int ERROR_FORMULA = 11;

  /** Added to the id of a cell that does not name its column, being next to the last. */
  private static final int SHORT = 11;

  private static final int RICH_TEXT = 62;
  private static final int CELLS_END = 146;
  private static final int MERGE = 176;
  private static final int SHARED_FORMULA = 427;

  private final BinaryCells cells;
  private final StyleTable styles;
  private final FormulaTokens formulas = new FormulaTokens(FormulaTokens.Layout.XLSB);
  private int row;
  private int column;
  private boolean ended;
  private @Nullable ByteBuffer lastNumberFormula;

  XlsbCells(BinaryCells cells, StyleTable styles) {
    this.cells = cells;
    this.styles = styles;
  }

  void read(ByteBuffer data, int id) {
    if (id == ROW) {
      row = data.getInt();
      column = -1;
    } else if ((id >= BLANK && id <= SHARED_TEXT + SHORT) || id == RICH_TEXT) {
      boolean isShort = id > SHORT && id != RICH_TEXT;
      column = isShort ? column + 1 : data.getInt();
      cells.moveTo(row, column, styles.format(data.getInt() & 0xFFFFFF));
      readValue(data, isShort ? id - SHORT : id);
    } else if (id == SHARED_FORMULA) {
      Formula formula = formulas.share(tokens(data, 16), data.getInt(8), data.getInt(12), column);
      // The first cell of those that share a formula comes before it.
      if (lastNumberFormula != null) {
        cells.number(lastNumberFormula.getDouble(8), formula);
      }
    } else if (id == MERGE) {
      cells.merge(data.getInt(), data.getInt(), data.getInt(), data.getInt());
    } else if (id == CELLS_END) {
      ended = true;
    }
  }

  List<CellRange> finish() {
    if (!ended) {
      throw FaultClassifier.damaged("a sheet is cut short");
    }
    return cells.finish();
  }

  private void readValue(ByteBuffer data, int id) {
    lastNumberFormula = id == NUMBER_FORMULA ? data : null;
    switch (id) {
      case PACKED -> cells.packedNumber(data.getInt());
      case ERROR -> cells.error(data.get(), Formula.NONE);
      case TRUTH -> cells.truth(data.get(), Formula.NONE);
      case NUMBER -> cells.number(data.getDouble(), Formula.NONE);
      case TEXT -> cells.text(XlsbPart.text(data), Formula.NONE);
      case RICH_TEXT -> {
        int flagsAt = data.position();
        cells.text(XlsbPart.richText(data), XlsbPart.runs(data, flagsAt, styles), Formula.NONE);
      }
      case SHARED_TEXT -> cells.sharedText(data.getInt());
      case TEXT_FORMULA -> cells.text(XlsbPart.text(data), classify(data));
      case NUMBER_FORMULA -> cells.number(data.getDouble(), classify(data));
      case TRUTH_FORMULA -> cells.truth(data.get(), classify(data));
      case ERROR_FORMULA -> cells.error(data.get(), classify(data));
      default -> {}
    }
  }

  /** The tokens follow the result and two bytes of flags. */
  private Formula classify(ByteBuffer data) {
    return formulas.classify(tokens(data, data.position() + Short.BYTES), column);
  }

  private static ByteBuffer tokens(ByteBuffer data, int lengthAt) {
    return data.slice(lengthAt + Integer.BYTES, data.getInt(lengthAt));
  }
}
