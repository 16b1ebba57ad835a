package io.sheetberg.conform.binding;

import io.sheetberg.workbook.Row;
import java.util.Arrays;
import java.util.List;

/** Finds the cells of some inputs in a record, in one walk along it. */
public final class InputLocator {
  private final int[] inputBySlot;
  private final int[] cells;

  /** No two of the inputs share a slot, other than {@link ColumnInput#ABSENT}. */
  public InputLocator(List<ColumnInput> inputs) {
    inputBySlot = new int[inputs.stream().mapToInt(ColumnInput::slot).max().orElse(0) + 1];
    cells = new int[inputs.size()];
    Arrays.fill(inputBySlot, -1);
    for (int input = 0; input < cells.length; input++) {
      inputBySlot[inputs.get(input).slot()] = input;
    }
  }

  /** Each input's cell, or -1 if it is empty. The next call fills the same array. */
  public int[] cellsOf(Row record) {
    Arrays.fill(cells, -1);
    for (int cell = 0; cell < record.size() && record.column(cell) < inputBySlot.length; cell++) {
      int input = inputBySlot[record.column(cell)];
      if (input >= 0) {
        cells[input] = cell;
      }
    }
    return cells;
  }
}
