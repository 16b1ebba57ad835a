package io.sheetberg.layout.features;

import io.sheetberg.layout.words.Phrase;
import io.sheetberg.workbook.CellRange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A table's header lines, from the top, and the texts that they give each column. */
public final class StackedHeader {
  /** The most lines that a header has on each side of its widest. */
  public static final int MAX = 12;

  public static final int MAX_GAP = 4;
  public static final int MAX_LABEL = 80;

  private final List<Line> lines;
  private final Merges merges;
  private final TreeSet<Integer> columns = new TreeSet<>();
  private final List<List<Span>> levels = new ArrayList<>();

  private record Span(int first, int last, String text) {}

  public StackedHeader(List<Line> lines, Merges merges) {
    this.lines = List.copyOf(lines);
    this.merges = merges;
    lines.forEach(line -> line.columns().forEach(columns::add));
    for (int level = 0; level < lines.size(); level++) {
      levels.add(spans(level));
    }
  }

  public List<Line> lines() {
    return lines;
  }

  public List<Integer> rows() {
    return lines.stream().map(Line::number).toList();
  }

  /** The columns that have a header cell of their own. */
  public NavigableSet<Integer> columns() {
    return columns;
  }

  /** The columns that the header's cells cover, merges included. */
  public IntStream covered() {
    return lines.stream()
        .flatMapToInt(
            line ->
                line.cells()
                    .mapToObj(cell -> merges.around(line, cell))
                    .flatMapToInt(range -> IntStream.of(range.firstColumn(), range.lastColumn())));
  }

  public List<String> levels(int column) {
    List<String> texts = new ArrayList<>();
    for (List<Span> level : levels) {
      Span span = covering(level, column);
      if (span != null) {
        texts.add(span.text());
      }
    }
    return texts;
  }

  /** Whether a column's header says that its figures do not add up. */
  public boolean isRatio(int column) {
    return levels(column).stream().anyMatch(Phrase.RATIO::isIn);
  }

  /** Whether a header cell has a column of its own, and is not just merged over one in use. */
  public boolean namesOwnColumn(int column, BitSet used) {
    for (int level = lines.size() - 1; level >= 0; level--) {
      int cell = lines.get(level).row().indexOf(column);
      if (cell >= 0) {
        CellRange range = merges.around(lines.get(level), cell);
        return IntStream.rangeClosed(column + 1, range.lastColumn()).noneMatch(used::get);
      }
    }
    return false;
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
    return lines.stream().anyMatch(own -> own.holdsSame(line, cell));
  }

  private List<Span> spans(int level) {
    Line line = lines.get(level);
    boolean spreads = spreadsUnmarked(level);
    List<Span> spans = new ArrayList<>();
    for (int cell = 0; cell < line.size(); cell++) {
      if (isTitle(level, cell)) {
        continue;
      }
      int column = line.column(cell);
      int last = merges.around(line, cell).lastColumn();
      if (line.style(cell).centredAcross() || (spreads && isGroup(level, column))) {
        int next = cell + 1 < line.size() ? line.column(cell + 1) : columns.last() + 1;
        last = Math.max(last, reach(level, column, next));
      }
      spans.add(new Span(column, last, line.row().asText(cell)));
    }
    return spans;
  }

  /** Beside the tops of tall labels, a title may stand in the first column. */
  private boolean isTitle(int level, int cell) {
    Line line = lines.get(level);
    return line.column(cell) == columns.first()
        && isLabelledBelow(level, line.column(cell))
        && line.text(cell).length() > MAX_LABEL;
  }

  /**
   * Without merges, as in a CSV, a label stands for the columns after it if its line is sparse or
   * the labels below repeat. Otherwise the lines are only one header wrapped by hand.
   */
  private boolean spreadsUnmarked(int level) {
    Line line = lines.get(level);
    if (level + 1 == lines.size() || line.cells().anyMatch(cell -> merges.isWide(line, cell))) {
      return false;
    }
    Line below = lines.get(level + 1);
    long groups = line.columns().filter(below::has).count();
    return groups * 2 <= below.size() || below.hasRepeats();
  }

  private boolean isGroup(int level, int column) {
    return isLabelledBelow(level, column) && (column > columns.first() || !hasStubBelow(level));
  }

  private boolean hasStubBelow(int level) {
    Line line = lines.get(level);
    return line.size() > 1 && line.column(1) - line.column(0) < 3;
  }

  private boolean isLabelledBelow(int level, int column) {
    return lines.subList(level + 1, lines.size()).stream().anyMatch(line -> line.has(column));
  }

  /** A label reaches to the next on its line, or to where one above it starts. */
  private int reach(int level, int column, int next) {
    int last = column;
    while (last + 1 < next && !startsAbove(level, last + 1)) {
      last++;
    }
    return last;
  }

  private boolean startsAbove(int level, int column) {
    return lines.subList(0, level).stream().anyMatch(line -> line.has(column));
  }

  private static @Nullable Span covering(List<Span> level, int column) {
    int low = 0;
    int high = level.size() - 1;
    while (low <= high) {
      int middle = (low + high) >>> 1;
      Span span = level.get(middle);
      if (column < span.first()) {
        high = middle - 1;
      } else if (column > span.last()) {
        low = middle + 1;
      } else {
        return span;
      }
    }
    return null;
  }
}
