package io.sheetberg.layout;

import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Comment;
import io.sheetberg.workbook.Formula;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import io.sheetberg.workbook.Sheet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A sheet written as lines of cells between bars. A line that starts with {@code !} is bold, and a
 * number after {@code =} comes from a formula that sums its column.
 */
final class Grid implements Sheet {
  private static final CellStyle BOLD =
      new CellStyle(true, false, false, false, 0, false, -1, false, 0);

  private final List<String> lines;
  private final List<CellRange> merges = new ArrayList<>();
  private String name = "Sheet1";
  private boolean typed = true;
  private int readings;
  private int rowsRead;

  Grid(List<String> lines) {
    this.lines = lines;
  }

  static Grid of(String text) {
    return new Grid(text.lines().toList());
  }

  Grid named(String sheet) {
    name = sheet;
    return this;
  }

  Grid merge(int firstRow, int firstColumn, int lastRow, int lastColumn) {
    merges.add(new CellRange(firstRow, firstColumn, lastRow, lastColumn));
    return this;
  }

  /** The same cells as a CSV has them: text, without styles, formulas or merges. */
  Grid asText() {
    Grid text = new Grid(lines).named(name);
    text.typed = false;
    return text;
  }

  int readings() {
    return readings;
  }

  int rowsRead() {
    return rowsRead;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Kind kind() {
    return Kind.GRID;
  }

  @Override
  public boolean isHidden() {
    return false;
  }

  @Override
  public List<CellRange> read(Consumer<Row> rows) {
    readings++;
    RowBuilder row = new RowBuilder();
    for (int at = 0; at < lines.size(); at++) {
      String line = lines.get(at);
      boolean bold = line.startsWith("!");
      int column = 1;
      for (String cell : Splitter.on('|').split(line.substring(bold ? 1 : 0))) {
        add(row, column++, cell, bold ? BOLD : CellStyle.PLAIN);
      }
      if (!row.isEmpty()) {
        rowsRead++;
        rows.accept(row.build(at + 1));
      }
    }
    return merges;
  }

  private void add(RowBuilder row, int column, String cell, CellStyle style) {
    boolean summed = cell.startsWith("=");
    String text = cell.substring(summed ? 1 : 0);
    Double number = text.isEmpty() || text.charAt(0) > '9' ? null : Doubles.tryParse(text);
    if (!typed || text.isEmpty()) {
      row.text(column, text);
    } else if (number == null) {
      row.add(column, CellType.TEXT, 0, text, style, Formula.NONE);
    } else {
      Formula formula = summed ? Formula.COLUMN_SUM : Formula.NONE;
      row.add(column, CellType.NUMBER, number, null, style, formula);
    }
  }

  @Override
  public void comments(Consumer<Comment> comments) {}

  @Override
  public String toString() {
    return String.join("\n", lines.subList(0, Math.min(lines.size(), 80)));
  }
}
