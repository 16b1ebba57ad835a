package io.sheetberg.layout.features;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.values.ConventionVote;
import io.sheetberg.values.DateText;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.NumberText;
import io.sheetberg.values.Placeholders;
import io.sheetberg.workbook.CellRange;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Reads a sheet's cells the same way whether they are stored as values or typed as text. */
public final class CellReader {
  private static final int SAMPLE = 300;
  private static final CharMatcher BOUND = CharMatcher.anyOf("<>≤≥");
  private static final ConventionVote<DecimalMark> NO_VOTES = vote();

  private final NumberText number = new NumberText();
  private final DateText date = new DateText();
  private final Map<Integer, ConventionVote<DecimalMark>> columnMarks = new HashMap<>();
  private final ConventionVote<DecimalMark> sheetMarks = vote();
  final LayoutHints hints;
  private final ListMultimap<Integer, CellRange> merges;
  private int previousRow;

  /** What a cell holds, as far as layout cares. */
  public enum Kind {
    TEXT,
    FIGURE,
    /** A date, a time or a truth value: no label, and nothing to add up. */
    DATE,
    /** Stands where a value belongs: {@code n/a}, {@code TBC}, an error. */
    PLACEHOLDER
  }

  /** The sheet's first rows and the locale settle {@code 1.234}, by the rule that the load uses. */
  public CellReader(List<Row> opening, List<CellRange> merges, LayoutHints hints) {
    this.merges = Multimaps.index(merges, CellRange::firstRow);
    this.hints = hints;
    for (int at = 0; at < opening.size() && (at < SAMPLE || sheetMarks.hasAmbiguous()); at++) {
      Row row = opening.get(at);
      for (int cell = 0; cell < row.size(); cell++) {
        if (row.type(cell) == CellType.TEXT && number.read(row.text(cell))) {
          countMark(row.column(cell));
        }
      }
    }
  }

  private void countMark(int column) {
    DecimalMark only = number.mark(null);
    if (only == null) {
      sheetMarks.countAmbiguous();
    } else if (number.allows(DecimalMark.POINT) != number.allows(DecimalMark.COMMA)) {
      sheetMarks.countOnly(only);
      columnMarks.computeIfAbsent(column, key -> vote()).countOnly(only);
    }
  }

  /** Turns the sheet's rows into lines. A cell of only spaces looks empty, and counts as empty. */
  public Consumer<Row> toLines(Consumer<Line> lines) {
    return row -> {
      Line line = new Line(row, row.rowNumber() - previousRow - 1, this);
      boolean blanks = row.size() == 0;
      for (int cell = 0; row.mayHaveBlanks() && !blanks && cell < row.size(); cell++) {
        blanks = row.isBlank(cell);
      }
      line = blanks ? line.within(1, Integer.MAX_VALUE, line.gap) : line;
      if (line != null) {
        previousRow = row.rowNumber();
        lines.accept(line);
      }
    };
  }

  List<CellRange> mergesFrom(int row) {
    return merges.isEmpty() ? List.of() : merges.get(row);
  }

  public Kind kind(Row row, int cell) {
    return switch (row.fault() == null ? row.valueType(cell) : CellType.ERROR) {
      case NUMBER -> Kind.FIGURE;
      case BOOLEAN, DATE, DATETIME, TIME, DURATION -> Kind.DATE;
      case ERROR, UNSAVED -> Kind.PLACEHOLDER;
      case TEXT -> kind(row.text(cell));
    };
  }

  private static ConventionVote<DecimalMark> vote() {
    return new ConventionVote<>(DecimalMark.POINT, DecimalMark.COMMA);
  }

  private Kind kind(String text) {
    if (number.read(text)) {
      return Kind.FIGURE;
    }
    // Statistics hide a small count as <5.
    boolean bound = BOUND.indexIn(text) == 0 && number.read(text.substring(1));
    boolean missing = bound || Placeholders.isMissing(text) || Placeholders.isUndecided(text);
    return missing ? Kind.PLACEHOLDER : date.read(text) ? Kind.DATE : Kind.TEXT;
  }

  /** The number that a cell holds or spells, or NaN. */
  public double figure(Row row, int cell) {
    CellType type = row.valueType(cell);
    if (type == CellType.NUMBER) {
      return row.number(cell);
    }
    if (type != CellType.TEXT || !number.read(row.text(cell))) {
      return Double.NaN;
    }
    DecimalMark mark = number.mark(null);
    if (mark == null) {
      ConventionVote<DecimalMark> column = columnMarks.getOrDefault(row.column(cell), NO_VOTES);
      mark = DecimalMark.settle(column, sheetMarks, hints.localMark());
    }
    return number.toDouble(mark == null ? DecimalMark.POINT : mark);
  }

  public static boolean isYear(double figure) {
    return figure >= 1900 && figure <= 2100 && figure == Math.rint(figure);
  }
}
