package io.sheetberg.conform;

import io.sheetberg.contract.ColumnRule;
import io.sheetberg.values.BooleanText;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/** Writes the cells of one column as its type. Nothing is rounded, cut or swapped to fit. */
abstract class Converter {
  final VectorBuilder vector;

  Converter(ColumnType type) {
    this.vector = new VectorBuilder(type);
  }

  static Converter of(
      ColumnType type, ColumnRule rule, Reading reading, CellReader reader, FileContext file) {
    return switch (type.kind()) {
      case STRING -> new ToText();
      case BOOLEAN -> new ToBoolean();
      case LONG, DOUBLE, DECIMAL -> new NumberConverter(type, rule, reading, reader.number);
      case DATE, TIMESTAMP -> new DateConverter(type, rule, reading, reader, file);
    };
  }

  /**
   * Sets the vector's value at {@code at}, or says why not.
   *
   * @param sense what the column's {@link CellReader} has just made of the cell
   * @param text the cell's {@link CellReader#text}
   */
  abstract @Nullable Fault convert(Row row, int cell, Sense sense, @Nullable String text, int at);

  private static final class ToText extends Converter {
    ToText() {
      super(ColumnType.STRING);
    }

    @Override
    @Nullable Fault convert(Row row, int cell, Sense sense, @Nullable String text, int at) {
      vector.set(at, text != null ? text : Cells.asSent(row, cell));
      return null;
    }
  }

  private static final class ToBoolean extends Converter {
    private static final Fault NO_BOOLEAN = Fault.type("is not true, false, yes or no.");

    ToBoolean() {
      super(ColumnType.BOOLEAN);
    }

    @Override
    @Nullable Fault convert(Row row, int cell, Sense sense, @Nullable String text, int at) {
      String spelt = text != null ? text : row.asText(cell);
      Boolean value = BooleanText.parse(spelt);
      if (value == null && !spelt.equals("0") && !spelt.equals("1")) {
        return NO_BOOLEAN;
      }
      vector.set(at, (value == null ? spelt.equals("1") : value) ? 1 : 0);
      return null;
    }
  }
}
