package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** A non-empty row and the role given to it so far. It is a record until something says not. */
final class Line {
  private final Row row;
  private final int gap;
  private final Cells cells;
  private Kind @Nullable [] kinds;
  private Row filled;
  private @Nullable SkipKind skip;
  private String reason = "";
  private double @Nullable [] plainFigures;
  private boolean header;
  private boolean delivered;
  private @Nullable Section opens;

  /** A label for the records that follow, up to a row. */
  record Section(String label, int lastRow) {}

  /** {@code gap} counts the empty rows just above. */
  Line(Row row, int gap, Cells cells) {
    this.row = row;
    this.filled = row;
    this.gap = gap;
    this.cells = cells;
  }

  /** The parts of some lines that lie between two columns. */
  static List<Line> slice(List<Line> lines, int first, int last) {
    List<Line> slices = new ArrayList<>();
    int gap = 0;
    for (Line line : lines) {
      Row part = part(line.row, column -> column >= first && column <= last);
      gap += line.gap;
      if (part == null) {
        gap++;
      } else {
        slices.add(new Line(part, gap, line.cells));
        gap = 0;
      }
    }
    return slices;
  }

  /** A row's cells in some columns, or null if it has none there. */
  static @Nullable Row part(Row row, IntPredicate columns) {
    RowBuilder part = new RowBuilder();
    for (int cell = 0; cell < row.size(); cell++) {
      if (columns.test(row.column(cell))) {
        part.copy(row.column(cell), row, cell);
      }
    }
    return part.isEmpty() ? null : part.build(row.rowNumber());
  }

  Row row() {
    return row;
  }

  /** The row with merged cells filled in. */
  Row filled() {
    return filled;
  }

  void fill(Row merged) {
    filled = merged;
    plainFigures = null;
  }

  /** Whether the line looks just like a record, so that only arithmetic can show it is none. */
  boolean isPlain() {
    return plainFigures != null;
  }

  double @Nullable [] plainFigures() {
    return plainFigures;
  }

  void markPlain(double @Nullable [] figures) {
    plainFigures = figures;
  }

  int number() {
    return row.rowNumber();
  }

  int gap() {
    return gap;
  }

  int size() {
    return row.size();
  }

  boolean isLone() {
    return row.size() == 1;
  }

  int column(int cell) {
    return row.column(cell);
  }

  int lastColumn() {
    return row.column(row.size() - 1);
  }

  boolean has(int column) {
    return row.indexOf(column) >= 0;
  }

  String text(int cell) {
    return row.asText(cell).strip();
  }

  CellStyle style(int cell) {
    return row.style(cell);
  }

  Kind kind(int cell) {
    if (kinds == null) {
      kinds = new Kind[row.size()];
      for (int each = 0; each < kinds.length; each++) {
        kinds[each] = cells.kind(row, each);
      }
    }
    return kinds[cell];
  }

  /** The number that a cell holds or spells, or NaN. */
  double figure(int cell) {
    return cells.figure(row, cell);
  }

  /** The same of a column, once merged cells are filled in. */
  double figureIn(int column) {
    int cell = filled.indexOf(column);
    return cell < 0 ? Double.NaN : cells.figure(filled, cell);
  }

  int count(Kind kind) {
    int count = 0;
    for (int cell = 0; cell < size(); cell++) {
      count += kind(cell) == kind ? 1 : 0;
    }
    return count;
  }

  /** The cell of the line's label: its first text, else its first cell. */
  int labelCell() {
    for (int cell = 0; cell < size(); cell++) {
      if (kind(cell) == Kind.TEXT) {
        return cell;
      }
    }
    return 0;
  }

  String label() {
    return text(labelCell());
  }

  /** How far in the label starts, by its column, its alignment and leading spaces or dots. */
  int indent() {
    int cell = labelCell();
    String label = row.asText(cell);
    int leading = 0;
    while (leading < label.length() && " .\u00a0".indexOf(label.charAt(leading)) >= 0) {
      leading++;
    }
    return column(cell) * 100 + style(cell).indent() * 2 + leading;
  }

  /** Whether half or more of the cells are bold. */
  boolean isBold() {
    int bold = 0;
    for (int cell = 0; cell < size(); cell++) {
      bold += style(cell).bold() ? 1 : 0;
    }
    return bold * 2 >= size();
  }

  boolean isRecord() {
    return skip == null && !header;
  }

  @Nullable SkipKind skip() {
    return skip;
  }

  String reason() {
    return reason;
  }

  void skip(SkipKind kind, String why) {
    skip = kind;
    reason = why;
    header = false;
  }

  void makeHeader() {
    header = true;
  }

  @Nullable Section opens() {
    return opens;
  }

  void open(Section section) {
    opens = section;
  }

  boolean isDelivered() {
    return delivered;
  }

  void markDelivered() {
    delivered = true;
  }
}
