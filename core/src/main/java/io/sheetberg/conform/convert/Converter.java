package io.sheetberg.conform.convert;

import io.sheetberg.conform.cells.CellClassifier;
import io.sheetberg.conform.cells.CellDisplay;
import io.sheetberg.conform.cells.CellKind;
import io.sheetberg.conform.cells.ValueFault;
import io.sheetberg.conform.context.FileContext;
import io.sheetberg.conform.vectors.VectorBuilder;
import io.sheetberg.contract.ColumnRule;
import io.sheetberg.values.BooleanText;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import org.jspecify.annotations.Nullable;

/** Writes the cells of one column as its type. Nothing is rounded, cut or swapped to fit. */
public abstract class Converter {
  public final VectorBuilder vector;

  Converter(ColumnType type) {
    this.vector = new VectorBuilder(type);
  }

  public static Converter of(
      ColumnType type,
      ColumnRule rule,
      ColumnFormat format,
      CellClassifier classifier,
      FileContext file) {
    return switch (type.kind()) {
      case STRING -> new ToText(format.notation().currency() != null);
      case BOOLEAN -> new ToBoolean();
      case LONG, DOUBLE, DECIMAL -> new NumberConverter(type, rule, format, classifier.number);
      case DATE, TIMESTAMP -> new DateConverter(type, rule, format, classifier, file);
    };
  }

  /**
   * Sets the vector's value at {@code at}, or says why not.
   *
   * @param kind what the column's {@link CellClassifier} has just made of the cell
   * @param text the cell's {@link CellClassifier#text}
   */
  public abstract @Nullable ValueFault convert(
      Row row, int cell, CellKind kind, @Nullable String text, int at);

  /** The {@linkplain Row#isPlain plain values} that it converts as stored ones, if any. */
  public @Nullable CellType plainType() {
    return null;
  }

  /** Sets the value at {@code at} to one that {@link #convert} gave before, for the same text. */
  public void repeat(long bits, int at) {
    vector.set(at, bits);
  }

  private static final class ToText extends Converter {
    private final FormatCurrencies currencies = new FormatCurrencies();
    private final boolean mixesCurrencies;

    ToText(boolean mixesCurrencies) {
      super(ColumnType.STRING);
      this.mixesCurrencies = mixesCurrencies;
    }

    @Override
    public @Nullable ValueFault convert(
        Row row, int cell, CellKind kind, @Nullable String text, int at) {
      String spelt = text != null ? text : CellDisplay.asSent(row, cell);
      vector.set(
          at,
          mixesCurrencies && text == null && kind == CellKind.NUMBER
              ? currencies.of(row.style(cell)) + spelt
              : spelt);
      return null;
    }
  }

  private static final class ToBoolean extends Converter {
    private static final ValueFault NO_BOOLEAN = ValueFault.type("is not true, false, yes or no.");

    ToBoolean() {
      super(ColumnType.BOOLEAN);
    }

    @Override
    public @Nullable ValueFault convert(
        Row row, int cell, CellKind kind, @Nullable String text, int at) {
      if (row.type(cell) == CellType.BOOLEAN) {
        vector.set(at, row.number(cell) != 0 ? 1 : 0);
        return null;
      }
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
