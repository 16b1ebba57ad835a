package io.sheetberg.bench;

import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.Sheet;
import io.sheetberg.workbook.Workbook;
import java.util.Locale;

/** A checksum of cells and their places, by which readers are shown to agree. */
final class Digest {
  private long cells;
  private long sum;

  /** Reads and closes a workbook. A date counts as its milliseconds from 1970, true as 1. */
  static Digest of(Workbook workbook) {
    Digest digest = new Digest();
    try (workbook) {
      for (Sheet sheet : workbook.sheets()) {
        sheet.read(digest::add);
      }
    }
    return digest;
  }

  void text(int row, int column, String text) {
    mix(row, column, text.hashCode());
  }

  void number(int row, int column, double number) {
    mix(row, column, Double.doubleToLongBits(number));
  }

  void add(Row row) {
    for (int cell = 0; cell < row.size(); cell++) {
      if (row.type(cell) == CellType.TEXT) {
        text(row.rowNumber(), row.column(cell), row.text(cell));
      } else {
        number(row.rowNumber(), row.column(cell), row.number(cell));
      }
    }
  }

  private void mix(int row, int column, long value) {
    cells++;
    sum = Long.rotateLeft(sum, 7) * 31 + value + ((long) row << 16) + column;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Digest digest && cells == digest.cells && sum == digest.sum;
  }

  @Override
  public int hashCode() {
    return Long.hashCode(sum);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%,d cells, checksum %016x", cells, sum);
  }
}
