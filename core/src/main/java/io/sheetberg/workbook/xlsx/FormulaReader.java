package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.xlsx.XmlScanner.END;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.Formula;
import java.util.HashMap;
import java.util.Map;

/** Classifies one sheet's formulas. Cells that share a formula give only its number. */
final class FormulaReader {
  private static final long SHARED_NUMBER = XmlScanner.name("si");
  private static final int ANY_COLUMN = 0;

  /** Beyond this many, sums are no sign of a total row, and remembering them costs memory. */
  private static final int REMEMBERED_SUMS = 100_000;

  private final XmlScanner xml;
  private final Map<Integer, Integer> columnOfSharedSum = new HashMap<>();
  private String text = "";

  FormulaReader(XmlScanner xml) {
    this.xml = xml;
  }

  /** Reads the current element, an {@code f}, to its end. */
  Formula read(int column) {
    int own = xml.depth();
    int shared = Literals.INVALID;
    for (long name = xml.nextAttribute(); name != END; name = xml.nextAttribute()) {
      if (name == SHARED_NUMBER) {
        shared = Literals.integer(xml.text.bytes, 0, xml.text.length);
      }
    }
    xml.readText(own);
    if (xml.text.length == 0) {
      text = "";
      int summed = columnOfSharedSum.getOrDefault(shared, Literals.INVALID);
      return summed == ANY_COLUMN || summed == column ? Formula.COLUMN_SUM : Formula.OTHER;
    }
    text = xml.text.string();
    Formula formula = Formula.of(text, column);
    if (shared != Literals.INVALID && formula == Formula.COLUMN_SUM) {
      remember(shared, column);
    }
    return formula;
  }

  /** The latest formula; empty for a cell that shares another's. */
  String text() {
    return text;
  }

  private void remember(int shared, int column) {
    if (columnOfSharedSum.size() < REMEMBERED_SUMS) {
      boolean anchored = text.contains("$" + Addresses.letters(column));
      columnOfSharedSum.put(shared, anchored ? column : ANY_COLUMN);
    }
  }
}
