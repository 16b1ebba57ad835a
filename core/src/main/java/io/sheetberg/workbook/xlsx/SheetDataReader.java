package io.sheetberg.workbook.xlsx;

import static io.sheetberg.workbook.xlsx.XmlScanner.END;

import io.sheetberg.workbook.Addresses;
import io.sheetberg.workbook.CellFormat;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Limits;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.RowOrder;
import io.sheetberg.workbook.TextRuns;
import io.sheetberg.workbook.UnreadableFileException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the {@code sheetData} of a worksheet into rows. This is the product's hottest loop. */
final class SheetDataReader {
  private static final long ROW = XmlScanner.name("row");
  private static final long CELL = XmlScanner.name("c");
  private static final long VALUE = XmlScanner.name("v");
  private static final long FORMULA = XmlScanner.name("f");
  private static final long INLINE_STRING = XmlScanner.name("is");
  private static final long ADDRESS = XmlScanner.name("r");
  private static final long STYLE = XmlScanner.name("s");
  private static final long TYPE = XmlScanner.name("t");
  private static final OnlyChild ONLY_VALUE = OnlyChild.of("c", 'v');

  // A cell's type is kept as its first letter, except for a formula's text ("str").
  private static final int NUMBER = 'n';
  private static final int SHARED_TEXT = 's';
  private static final int BOOLEAN = 'b';
  private static final int ERROR = 'e';
  private static final int ISO_DATE = 'd';
  private static final int INLINE_TEXT = 'i';
  private static final int FORMULA_TEXT = 'f';

  private static final Set<String> BOOLEAN_WORDS = Set.of("true", "false");

  private final XmlScanner xml;
  private final XmlText text;
  private final String sheet;
  private final CellContext context;
  private final FormulaReader formulas;
  private final RowOrder rows;
  private final RowBuilder cells = new RowBuilder();
  private final RichText inlineTexts = new RichText();
  private final ExpectedAddress expected = new ExpectedAddress();
  private int rowOfCells;

  private int row;
  private int column;
  private int style;
  private int type;
  private Formula formula = Formula.NONE;

  SheetDataReader(XmlScanner xml, String sheet, CellContext context, Consumer<Row> rows) {
    this.xml = xml;
    this.text = xml.text;
    this.sheet = sheet;
    this.context = context;
    this.formulas = new FormulaReader(xml);
    this.rows = new RowOrder(rows);
  }

  /** Reads the current element, a {@code sheetData}, to its end. */
  void read() {
    int own = xml.depth();
    for (long name = xml.nextWithin(own); name != END; name = xml.nextWithin(own)) {
      if (name == CELL) {
        readCell();
      } else if (name == ROW) {
        startRow();
      }
    }
  }

  void finish() {
    endRow();
    rows.finish();
  }

  private void startRow() {
    row++;
    column = 0;
    for (long name = xml.nextAttribute(); name != END; name = xml.nextAttribute()) {
      if (name == ADDRESS) {
        text.trim();
        int number = Literals.integer(text.bytes, 0, text.length);
        if (number > 0) {
          row = number;
          expected.startRow(row, text);
        }
      }
    }
  }

  private void endRow() {
    if (!cells.isEmpty()) {
      Limits.ROWS.check(rowOfCells);
      rows.add(cells.build(rowOfCells));
    }
  }

  private void readCell() {
    int own = xml.depth();
    readAttributes();
    if (row != rowOfCells || cells.has(column)) {
      endRow();
      rowOfCells = row;
    }
    formula = Formula.NONE;
    if (xml.takeRest(ONLY_VALUE, own)) {
      addValue();
    } else if (xml.depth() == own) {
      readContent(own);
    }
    Limits.ROW_LENGTH.check(cells.characters(), row, column);
  }

  private void readContent(int own) {
    boolean saved = false;
    for (long name = xml.nextWithin(own); name != END; name = xml.nextWithin(own)) {
      if (name == VALUE) {
        xml.readText(own + 1);
        saved |= addValue();
      } else if (name == INLINE_STRING) {
        String inline = inlineTexts.read(xml);
        addText(inline, inlineTexts.runs());
        saved |= type == INLINE_TEXT || !inline.isEmpty();
      } else if (name == FORMULA) {
        formula = formulas.read(column);
      } else if (name == CELL || name == ROW) {
        throw xml.malformed();
      } else {
        xml.skip(xml.depth());
      }
    }
    if (!saved && formula != Formula.NONE) {
      add(CellType.UNSAVED, formulas.text());
    }
  }

  private void readAttributes() {
    column++;
    style = 0;
    type = NUMBER;
    expected.skip(xml, row, column);
    for (long name = xml.nextAttribute(); name != END; name = xml.nextAttribute()) {
      if (text.length == 0) {
        continue;
      }
      if (name == ADDRESS) {
        readAddress();
      } else if (name == STYLE) {
        text.trim();
        style = Literals.integer(text.bytes, 0, text.length);
      } else if (name == TYPE) {
        text.trim();
        type = text.length == "str".length() && text.bytes[0] == 's' ? FORMULA_TEXT : text.bytes[0];
      }
    }
    if (row <= 0) {
      throw xml.malformed();
    }
    Limits.COLUMNS.check(column, row, column);
  }

  private void readAddress() {
    long address = Literals.address(text.bytes, 0, text.length);
    if (address == Literals.INVALID) {
      if (Literals.integer(text.bytes, 0, text.length) == column - 1) {
        // Some exports only count a row's cells from 0, which is as good as no address.
        return;
      }
      address = Literals.address(text.string());
    }
    if (address == Literals.INVALID) {
      throw fault("has an address that cannot be read");
    }
    row = Literals.row(address);
    column = Literals.column(address);
  }

  /** Adds the value that was just read; false if it cannot be a formula's result. */
  private boolean addValue() {
    if (type == FORMULA_TEXT || type == INLINE_TEXT) {
      addText(RichText.unescape(text.string()), null);
      return true;
    }
    text.trim();
    if (text.length == 0) {
      return false;
    }
    switch (type) {
      case SHARED_TEXT -> addSharedText();
      case BOOLEAN -> addBoolean();
      case ERROR -> add(CellType.ERROR, text.string());
      case ISO_DATE -> addIsoDate();
      default -> {
        return addNumber();
      }
    }
    return true;
  }

  private void addSharedText() {
    int index = Literals.integer(text.bytes, 0, text.length);
    if (!context.strings().addTo(cells, column, index, format().style(), formula)) {
      throw fault("refers to a text that the file does not hold");
    }
  }

  private void addBoolean() {
    boolean digit = text.length == 1 && (text.bytes[0] == '0' || text.bytes[0] == '1');
    if (digit || BOOLEAN_WORDS.contains(text.string().toLowerCase(Locale.ROOT))) {
      int value = digit ? text.bytes[0] - '0' : text.length == "true".length() ? 1 : 0;
      cells.add(column, CellType.BOOLEAN, value, null, format().style(), formula);
    } else {
      add(CellType.TEXT, text.string());
    }
  }

  private void addIsoDate() {
    if (Double.isNaN(Literals.number(text.bytes, text.length))) {
      Limits.CELL_LENGTH.check(text.length, row, column);
      IsoDates.add(cells, column, text.string(), format(), formula);
    } else {
      addNumber();
    }
  }

  private boolean addNumber() {
    double number = Literals.number(text.bytes, text.length);
    if (number == 0 && formula != Formula.NONE && context.zeroIsUnsaved()) {
      return false;
    }
    if (Double.isNaN(number)) {
      add(CellType.TEXT, text.string());
    } else if (style != 0 && context.formatsLost()) {
      throw fault("may be a number or a date, because the file's styles are unreadable");
    } else if (Math.abs(number) >= 0x1p53 && hasLostDigits(number)) {
      cells.add(column, CellType.NUMBER, number, text.string(), format().style(), formula);
    } else {
      context.dates().addNumber(cells, column, number, format(), formula);
    }
    return true;
  }

  private boolean hasLostDigits(double number) {
    String digits = text.string();
    return digits.matches("-?[1-9]\\d*") && !new BigDecimal(number).toPlainString().equals(digits);
  }

  private void addText(String value, @Nullable TextRuns runs) {
    if (!value.isEmpty()) {
      Limits.CELL_LENGTH.check(value.length(), row, column);
      cells.richText(column, value, runs, format().style(), formula);
    }
  }

  private void add(CellType kind, String value) {
    Limits.CELL_LENGTH.check(value.length(), row, column);
    cells.add(column, kind, 0, value, format().style(), formula);
  }

  private CellFormat format() {
    CellFormat[] formats = context.formats();
    return style >= 0 && style < formats.length ? formats[style] : CellFormat.GENERAL;
  }

  private UnreadableFileException fault(String fault) {
    return new UnreadableFileException(
        "The file is damaged: cell "
            + Addresses.cell(row, column)
            + " of sheet \""
            + sheet
            + "\" "
            + fault
            + ". Send it again, or open it in Excel and save a new copy.");
  }
}
