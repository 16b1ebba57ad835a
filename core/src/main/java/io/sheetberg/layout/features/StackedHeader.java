package io.sheetberg.layout.features;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.workbook.CellRange;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's header lines, from the top, and the texts that they give each column. */
public final class StackedHeader {
  /** The most lines that a header has on each side of its widest. */
  public static final int MAX = 12;

  public static final int MAX_GAP = 4;
  public static final int MAX_LABEL = 80;

  public final List<Line> lines;

  /** The columns that have a header cell of their own. */
  public final NavigableSet<Integer> columns = new TreeSet<>();

  private final ListMultimap<Integer, String> levels = ArrayListMultimap.create();

  public StackedHeader(List<Line> lines) {
    this.lines = List.copyOf(lines);
    lines.forEach(line -> line.columns().forEach(columns::add));
  }

  public boolean names(int column) {
    return columns.contains(column);
  }

  /** The ranges of the header's cells. */
  public Stream<CellRange> cells() {
    return lines.stream().flatMap(line -> line.cells().mapToObj(line::range));
  }

  /** The texts above a column, from the top. */
  public List<String> levels(int column) {
    if (levels.isEmpty()) {
      IntStream.range(0, lines.size()).forEach(this::spread);
    }
    return List.copyOf(levels.get(column));
  }

  public String lowest(int column) {
    return levels(column).isEmpty() ? "" : Items.last(levels(column)).strip();
  }

  /** Whether any text above a column has a phrase. */
  public boolean says(int column, Phrase phrase) {
    return Items.any(levels(column), phrase::isIn);
  }

  /** Whether a header cell has a column of its own, and is not just merged over one in use. */
  public boolean namesOwnColumn(int column, BitSet used) {
    Line line = Items.last(Items.filter(lines, own -> own.has(column)));
    int last = line.range(line.row.indexOf(column)).lastColumn();
    return used.get(column + 1, last + 1).isEmpty();
  }

  /** Whether a line repeats a header line, but perhaps for a cell or a few. */
  public boolean isRepeatedBy(Line line) {
    for (Line own : lines) {
      int slack = Math.max(1, own.size() / 4);
      int same = 0;
      for (int cell = 0; cell < line.size() && cell - same <= slack; cell++) {
        same += own.holdsSame(line, cell) ? 1 : 0;
      }
      boolean whole = same == line.size() && same == own.size() && columns.size() > 1;
      if (whole || (same >= 2 && same + slack >= Math.max(line.size(), own.size()))) {
        return true;
      }
    }
    return false;
  }

  /** Whether a line's cell has the text of a header cell in its column. */
  public boolean holds(Line line, int cell) {
    return Items.any(lines, own -> own.holdsSame(line, cell));
  }

  /** Gives each label of one line to the columns that it stands for. */
  private void spread(int level) {
    Line line = lines.get(level);
    Line below = Items.get(lines, level + 1, line);
    // Without merges, as in a CSV, a label stands for the columns after it if its line is sparse or
    // the labels below repeat. Otherwise the lines are only one header wrapped by hand.
    boolean sparse = line.columns().filter(below::has).count() * 2 <= below.size();
    boolean spreads = line.cells().noneMatch(line::isWide) && (sparse || below.hasRepeats());
    boolean hasStub = line.size() > 1 && line.column(1) - line.column(0) < 3;
    for (int cell = 0; cell < line.size(); cell++) {
      int column = line.column(cell);
      boolean corner = column == columns.first();
      boolean group = isIn(lines.subList(level + 1, lines.size()), column);
      boolean runs = line.style(cell).centredAcross() || (spreads && group && !(corner && hasStub));
      int next = cell + 1 < line.size() ? line.column(cell + 1) : columns.last() + 1;
      int last = column;
      // A label runs on to the next on its line, or to where one above it starts.
      while (runs && last + 1 < next && !isIn(lines.subList(0, level), last + 1)) {
        last++;
      }
      last = Math.max(last, line.range(cell).lastColumn());
      // Beside the tops of tall labels, a title may stand in the first column.
      String text = line.row.asText(cell);
      if (!(corner && group && text.strip().length() > MAX_LABEL)) {
        int end = cell + 1 < line.size() ? Math.min(last, next - 1) : last;
        IntStream.rangeClosed(column, end).forEach(at -> levels.put(at, text));
      }
    }
  }

  private static boolean isIn(List<Line> lines, int column) {
    return Items.any(lines, line -> line.has(column));
  }
}
