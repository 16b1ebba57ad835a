package io.sheetberg.conform.records;

import io.sheetberg.contract.ColumnSource;
import io.sheetberg.contract.Computation;
import io.sheetberg.values.ColumnType;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellText;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Works out a record's {@code compute} columns. Each result becomes a cell of the record, so that
 * it is typed and checked as a cell of the sheet would be.
 */
final class ComputedCells {
  private record ComputedColumn(
      ColumnWriter writer, Computation computation, List<ColumnWriter> inputs) {}

  private final List<ComputedColumn> columns = new ArrayList<>();
  private final RowBuilder builder = new RowBuilder();

  ComputedCells(List<ColumnWriter> writers) {
    for (ColumnWriter writer : writers) {
      if (writer.input().rule().source() instanceof ColumnSource.Computed source) {
        Computation computation = source.computation();
        columns.add(
            new ComputedColumn(
                writer, computation, RecordRules.named(computation.columns(), writers)));
      }
    }
  }

  boolean any() {
    return !columns.isEmpty();
  }

  /** Fills the columns once the others are read, and returns the record with their cells. */
  Row fill(Row record, int at, int valueColumn, CellFaults faults) {
    Row filled = record;
    for (int index = 0; index < columns.size(); index++) {
      ComputedColumn column = columns.get(index);

      try {
        filled = with(filled, column.writer, column.computation.compute(values(column, at)));
      } catch (ArithmeticException e) {
        String problem = "`" + column.computation.expression().strip() + "` cannot be worked out";
        faults.errors.add(
            RecordRules.violation("compute", problem, column.inputs, filled, valueColumn));
      }
      column.writer.readComputed(filled, at, valueColumn, faults);
    }
    return filled;
  }

  private static @Nullable Object[] values(ComputedColumn column, int at) {
    @Nullable Object[] values = new Object[column.inputs.size()];
    for (int input = 0; input < values.length; input++) {
      values[input] = column.inputs.get(input).vector().value(at);
    }
    return values;
  }

  private Row with(Row record, ColumnWriter writer, @Nullable Object value) {
    if (value == null) {
      return record;
    }
    int slot = writer.input().slot();
    for (int cell = 0; cell < record.size(); cell++) {
      builder.copy(record.column(cell), record, cell);
    }
    if (value instanceof BigDecimal number) {
      // A double takes the nearest value. The other types are exact, and refuse what does not fit.
      boolean isDouble = ColumnType.DOUBLE.equals(writer.format().type());
      add(
          slot,
          CellType.NUMBER,
          number.doubleValue(),
          isDouble ? null : number.stripTrailingZeros().toPlainString());
    } else if (value instanceof Instant moment) {
      long millis = moment.toEpochMilli();
      add(
          slot,
          millis % CellText.DAY_MILLIS == 0 ? CellType.DATE : CellType.DATETIME,
          (double) millis,
          null);
    } else if (value instanceof Boolean flag) {
      add(slot, CellType.BOOLEAN, flag ? 1 : 0, null);
    } else {
      builder.text(slot, value.toString());
    }
    return builder.build(record.rowNumber());
  }

  private void add(int slot, CellType type, double number, @Nullable String text) {
    builder.add(slot, type, number, text, CellStyle.PLAIN, Formula.NONE);
  }
}
