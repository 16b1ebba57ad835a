package io.sheetberg.layout;

import com.google.common.base.CharMatcher;
import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A non-empty row and the role given to it so far. It is a record until something says not. */
final class Line {
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
  private static final CharMatcher RULING = CharMatcher.anyOf("-=_ ");

  private final Row row;
  private final int gap;
  private final Cells cells;
  private @Nullable Kind @Nullable [] kinds;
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
      Row part = line.lastColumn() < first ? null : part(line.row, last, column -> column >= first);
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

  /** A row's cells in some columns up to {@code last}, or null if it has none there. */
  static @Nullable Row part(Row row, int last, IntPredicate columns) {
    RowBuilder part = new RowBuilder();
    for (int cell = 0; cell < row.size() && row.column(cell) <= last; cell++) {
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
    }
    Kind kind = kinds[cell];
    if (kind == null) {
      kind = cells.kind(row, cell);
      kinds[cell] = kind;
    }
    return kind;
  }

  /** The number that a cell holds or spells, or NaN. */
  double figure(int cell) {
    return cells.figure(row, cell);
  }

  /** All the numbers that the cells hold or spell. */
  double[] figures() {
    return IntStream.range(0, size()).mapToDouble(this::figure).filter(Double::isFinite).toArray();
  }

  /** The number in a column, once merged cells are filled in. */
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

  Stream<String> texts() {
    return IntStream.range(0, size()).mapToObj(this::text);
  }

  List<String> textsButNumbers() {
    List<String> texts = new ArrayList<>();
    for (int cell = 0; cell < size(); cell++) {
      if (row.type(cell) != CellType.NUMBER) {
        texts.add(text(cell));
      }
    }
    return texts;
  }

  boolean hasRepeats() {
    return texts().distinct().count() < size();
  }

  boolean hasValues() {
    return count(Kind.FIGURE) + count(Kind.DATE) > 0;
  }

  /** Whether the line has several figures, and all are years. */
  boolean hasOnlyYears() {
    return count(Kind.FIGURE) > 1
        && IntStream.range(0, size())
            .allMatch(cell -> kind(cell) != Kind.FIGURE || Cells.isYear(figure(cell)));
  }

  /** Whether the line is labels and their values, such as "Printed on:" and a date. */
  boolean isSetting() {
    if (size() < 2 || row.type(0) != CellType.TEXT || (size() > 2 && !text(0).endsWith(":"))) {
      return false;
    }
    long labels = texts().filter(text -> text.endsWith(":")).count();
    return (labels > 0 && labels < size() && labels * 3 >= size())
        || (size() == 2 && text(1).length() > 20 && Phrases.NOTE.isIn(text(0)));
  }

  /** Whether any of the line's texts passes a test. */
  boolean holdsText(Predicate<String> test) {
    return IntStream.range(0, size())
        .anyMatch(cell -> row.type(cell) == CellType.TEXT && test.test(text(cell)));
  }

  /** Whether this line has another's cell, in the same column. */
  boolean holdsSame(Line other, int cell) {
    int own = row.indexOf(other.column(cell));
    return own >= 0
        && kind(own) == other.kind(cell)
        && text(own).equalsIgnoreCase(other.text(cell));
  }

  int labelColumn() {
    return column(labelCell());
  }

  /** How far in the label starts, by its column and its depth there. */
  int indent() {
    return labelColumn() * 100 + depth();
  }

  /** How far into its cell the label starts, by its alignment and leading spaces or dots. */
  int depth() {
    int cell = labelCell();
    String label = row.asText(cell);
    int leading = 0;
    while (leading < label.length() && " .\u00a0".indexOf(label.charAt(leading)) >= 0) {
      leading++;
    }
    return style(cell).indent() * 2 + leading;
  }

  /** Whether half or more of the cells are bold. */
  boolean isBold() {
    int bold = 0;
    for (int cell = 0; cell < size(); cell++) {
      bold += style(cell).bold() ? 1 : 0;
    }
    return bold * 2 >= size();
  }

  /** Whether two lines start with a code, a number or a date of the same form. */
  boolean isCodedLike(Line other) {
    if (other.number() == number() || other.column(0) != column(0)) {
      return false;
    }
    if (kind(0) != Kind.TEXT) {
      return kind(0) == other.kind(0);
    }
    String form = DIGITS.collapseFrom(text(0), '9');
    return form.contains("9") && form.equals(DIGITS.collapseFrom(other.text(0), '9'));
  }

  /** Whether the line is only dashes, typed to rule off a part of the table. */
  boolean isRule() {
    int dashes = 0;
    for (int cell = 0; cell < size(); cell++) {
      if (row.type(cell) != CellType.TEXT || !RULING.matchesAllOf(row.text(cell))) {
        return false;
      }
      dashes += text(cell).length();
    }
    return dashes > 3;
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
