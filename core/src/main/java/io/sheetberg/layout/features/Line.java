package io.sheetberg.layout.features;

import com.google.common.base.CharMatcher;
import io.sheetberg.layout.SkipKind;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellStyle;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import io.sheetberg.workbook.RowBuilder;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A non-empty row and the role given to it so far. It is a record until something says not. */
public final class Line {
  private static final CharMatcher LEADING = CharMatcher.anyOf(" .-–\u00a0\u3000");
  private static final CharMatcher CAPITALS = CharMatcher.inRange('A', 'Z');
  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');
  private static final CharMatcher RULING = CharMatcher.anyOf("-=_ ");
  private static final int MAX_NUMBER = 1_000_000;

  public final Row row;

  /** How many empty rows stand just above. */
  public final int gap;

  /** The row with merged cells filled in. */
  public Row filled;

  /** Its figures, if it looks just like a record, so that only arithmetic can show it is none. */
  public double @Nullable [] plainFigures;

  public boolean header;
  public @Nullable SkipKind skip;
  public String reason = "";
  public @Nullable Section opens;

  private final CellReader cells;
  private @Nullable Kind @Nullable [] kinds;
  private @Nullable Wording wording;

  /** A label for the records that follow, up to a row. It may be their subtotal's. */
  public record Section(String label, int lastRow, int indent, boolean total) {}

  public Line(Row row, int gap, CellReader cells) {
    this.row = row;
    this.filled = row;
    this.gap = gap;
    this.cells = cells;
  }

  /** The line's visible cells between two columns, or null if it has none there. */
  public @Nullable Line within(int first, int last, int emptyRows) {
    RowBuilder part = new RowBuilder();
    for (int cell = 0; cell < size() && column(cell) <= last; cell++) {
      if (column(cell) >= first && !row.isBlank(cell)) {
        part.copy(column(cell), row, cell);
      }
    }
    return part.isEmpty() ? null : new Line(part.build(number()), emptyRows, cells);
  }

  public boolean isPlain() {
    return plainFigures != null;
  }

  public int number() {
    return row.rowNumber();
  }

  public int size() {
    return row.size();
  }

  public boolean isLone() {
    return row.size() == 1;
  }

  public int column(int cell) {
    return row.column(cell);
  }

  public IntStream cells() {
    return IntStream.range(0, size());
  }

  public IntStream columns(Kind kind) {
    return cells().filter(cell -> kind(cell) == kind).map(this::column);
  }

  /** The first cell that passes a test, or -1. */
  public int first(IntPredicate test) {
    for (int cell = 0; cell < size(); cell++) {
      if (test.test(cell)) {
        return cell;
      }
    }
    return -1;
  }

  public int count(IntPredicate test) {
    int passed = 0;
    for (int cell = 0; cell < size(); cell++) {
      passed += test.test(cell) ? 1 : 0;
    }
    return passed;
  }

  public IntStream columns() {
    return cells().map(this::column);
  }

  public int lastColumn() {
    return row.column(row.size() - 1);
  }

  public boolean has(int column) {
    return row.indexOf(column) >= 0;
  }

  public String text(int cell) {
    return CharMatcher.whitespace().trimFrom(row.asText(cell));
  }

  public String textIn(int column) {
    return has(column) ? text(row.indexOf(column)) : "";
  }

  public CellStyle style(int cell) {
    return row.style(cell);
  }

  /** The merged ranges that the line's cells start. */
  public List<CellRange> merges() {
    List<CellRange> all = cells.mergesFrom(number());
    return all.isEmpty() ? all : Items.filter(all, merge -> has(merge.firstColumn()));
  }

  /** The range that a cell stands for: its merge, or itself. */
  public CellRange range(int cell) {
    CellRange own = new CellRange(number(), column(cell), number(), column(cell));
    return Items.find(cells.mergesFrom(number()), it -> it.firstColumn() == column(cell), own);
  }

  /** Whether a cell is merged or centred across further columns. */
  public boolean isWide(int cell) {
    return style(cell).centredAcross() || range(cell).lastColumn() > column(cell);
  }

  public Kind kind(int cell) {
    kinds = kinds != null ? kinds : new Kind[size()];
    kinds[cell] = kinds[cell] != null ? kinds[cell] : cells.kind(row, cell);
    return Objects.requireNonNull(kinds[cell]);
  }

  /** The number that a cell holds or spells, or NaN. */
  public double figure(int cell) {
    return cells.figure(row, cell);
  }

  /** All the numbers that the cells hold or spell. */
  public double[] figures() {
    return cells().mapToDouble(this::figure).filter(Double::isFinite).toArray();
  }

  /** The number in a column, once merged cells are filled in. */
  public double figureIn(int column) {
    int cell = filled.indexOf(column);
    return cell < 0 ? Double.NaN : cells.figure(filled, cell);
  }

  public boolean isText(int cell) {
    return kind(cell) == Kind.TEXT;
  }

  public boolean hasFigure() {
    return first(cell -> kind(cell) == Kind.FIGURE) >= 0;
  }

  public boolean isAllText() {
    return first(cell -> !isText(cell)) < 0;
  }

  /** Whether the first cell has a phrase. */
  public boolean opensWith(Phrase phrase) {
    return phrase.isIn(text(0));
  }

  public boolean saysTotal() {
    return wording().isTotal();
  }

  public int count(Kind kind) {
    return count(cell -> kind(cell) == kind);
  }

  /** The cell of the line's label: its first text, else its first cell. */
  public int labelCell() {
    return Math.max(0, first(this::isText));
  }

  public String label() {
    return text(labelCell());
  }

  public Wording wording() {
    wording = wording != null ? wording : Wording.of(label());
    return wording;
  }

  /** How many of some columns the line leaves empty. */
  public int lacks(int[] columns) {
    int lacking = 0;
    for (int column : columns) {
      lacking += has(column) ? 0 : 1;
    }
    return lacking;
  }

  public Stream<String> texts() {
    return cells().mapToObj(this::text);
  }

  public String joined() {
    return String.join(" ", texts().toList());
  }

  public boolean hasRepeats() {
    return texts().distinct().count() < size();
  }

  public boolean isTypedAsHeader() {
    return size() > 3 && !hasValues() && texts().limit(2).anyMatch(Phrase.HEADER_TYPE::isIn);
  }

  public boolean hasValues() {
    return first(cell -> kind(cell) == Kind.FIGURE || kind(cell) == Kind.DATE) >= 0;
  }

  /** Whether the line is labels and their values, such as "Printed on:" and a date. */
  public boolean isSetting() {
    boolean pairs = size() > 1 && isText(0) && (size() == 2 || text(0).endsWith(":"));
    int labels = pairs ? count(cell -> text(cell).endsWith(":")) : 0;
    boolean opensExport = isText(0) && opensWith(Phrase.FILE_HEADER) && hasValues();
    return opensExport || (labels < size() && labels * 3 >= size());
  }

  /** Whether any of the line's texts passes a test. */
  public boolean holdsText(Predicate<String> test) {
    return first(cell -> row.type(cell) == CellType.TEXT && test.test(text(cell))) >= 0;
  }

  /** Whether this line has another's cell, in the same column. */
  public boolean holdsSame(Line other, int cell) {
    int own = row.indexOf(other.column(cell));
    boolean alike = own >= 0 && kind(own) == other.kind(cell);
    return alike && text(own).equalsIgnoreCase(other.text(cell));
  }

  public int labelColumn() {
    return column(labelCell());
  }

  /** How far in the label starts: 100 for each column, plus its alignment and leading spaces. */
  public int indent() {
    int cell = labelCell();
    int spaces = Math.max(0, LEADING.negate().indexIn(row.asText(cell)));
    return column(cell) * 100 + style(cell).indent() * 2 + spaces;
  }

  /** Whether half or more of the cells are bold. */
  public boolean isBold() {
    return count(cell -> style(cell).bold()) * 2 >= size();
  }

  /** Whether two lines start with a code, a number or a date of the same form. */
  public boolean isCodedLike(Line other) {
    if (other.number() == number() || other.column(0) != column(0)) {
      return false;
    }
    boolean coded = kind(0) == Kind.TEXT && DIGITS.matchesAnyOf(text(0));
    return coded ? form().equals(other.form()) : kind(0) != Kind.TEXT && kind(0) == other.kind(0);
  }

  private String form() {
    return CAPITALS.replaceFrom(DIGITS.collapseFrom(text(0), '9'), 'A');
  }

  /** Whether the line is only dashes, typed to rule off a part of the table. */
  public boolean isRule() {
    IntPredicate ruling = cell -> kind(cell) != Kind.FIGURE && RULING.matchesAllOf(text(cell));
    return first(ruling.negate()) < 0 && joined().length() > size() + 2;
  }

  /** Whether the line starts 1, 2, 3 and so on, as under the header of a yearbook. */
  public boolean countsColumns() {
    return size() > 3 && cells().limit(8).allMatch(cell -> Math.abs(figure(cell)) == cell + 1);
  }

  /** Whether the line could name columns: nothing long, and no amount. */
  public boolean isLabels() {
    int longest = (size() > 2 ? 4 : 1) * StackedHeader.MAX_LABEL;
    return texts().allMatch(text -> text.length() <= longest)
        && DoubleStream.of(figures()).allMatch(it -> it == (long) it && it < MAX_NUMBER);
  }

  /** Whether the line is malformed or struck out, so that it can only be an invalid record. */
  public boolean isVoid() {
    return row.fault() != null || cells().allMatch(cell -> style(cell).struck());
  }

  /** False for a line that the contract lists under records. */
  public boolean mayBeSkipped() {
    return !holdsText(cells.hints.record());
  }

  public boolean isListedAsTotal() {
    return cells.hints.listsTotals() && holdsText(cells.hints.total());
  }

  public boolean isRecord() {
    return skip == null && !header;
  }

  public void skip(SkipKind kind, String why) {
    skip = kind;
    reason = why;
    header = false;
  }

  public void open(String label, int lastRow) {
    String name = label.replaceFirst("\\s*:$", "");
    opens = new Section(name, lastRow, indent(), skip == SkipKind.TOTAL);
  }
}
