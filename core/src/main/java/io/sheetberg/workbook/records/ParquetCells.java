package io.sheetberg.workbook.records;

import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellText;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds one Parquet column's values to the row that is being read. */
final class ParquetCells implements ParquetValues.Sink {
  /** Bounds the memory for a file's numbered texts, which outlive their row group. */
  private static final int MOST_NUMBERED = 100_000;

  private static final int LONGEST_NUMBERED = 100;

  private final RowBuilder row;
  private final int column;
  private final Map<String, Integer> numbering;

  /** By a text's id in the dictionary: its number or 0, and its length. */
  private int[] numbers = {};

  /** {@code numbering} gives each {@link Row#textNumber} so far, for all the file's columns. */
  ParquetCells(RowBuilder row, int column, Map<String, Integer> numbering) {
    this.row = row;
    this.column = column;
    this.numbering = numbering;
  }

  @Override
  public void add(CellType type, double number, @Nullable String text) {
    if (type != CellType.TEXT || text != null) {
      row.add(column, type, number, text, CellStyle.PLAIN, Formula.NONE);
    }
  }

  @Override
  public void setDictionary(@Nullable String[] texts) {
    numbers = new int[2 * texts.length];
    for (int id = 0; id < texts.length; id++) {
      String text = texts[id];
      if (text != null && text.length() <= LONGEST_NUMBERED && !CellText.isBlank(text)) {
        if (numbering.size() < MOST_NUMBERED) {
          numbering.putIfAbsent(text, numbering.size() + 1);
        }
        numbers[2 * id] = numbering.getOrDefault(text, 0);
        numbers[2 * id + 1] = text.length();
      }
    }
  }

  @Override
  public void addFromDictionary(int id, @Nullable String text) {
    if (text != null && numbers[2 * id] > 0) {
      row.numberedText(
          column, text, numbers[2 * id], numbers[2 * id + 1], CellStyle.PLAIN, Formula.NONE);
    } else {
      add(CellType.TEXT, 0, text);
    }
  }
}
