package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells the lines above a header that group or begin its labels from the titles.
 *
 * @param wanted how many levels a contract names
 */
record UpperLevels(List<Line> lines, Merges merges, Profile records, int wanted) {
  static final int MAX_LABEL = 80;

  /** The index of the first line of the header that has the line at {@code main}. */
  int top(int main) {
    int top = main;
    for (int at = main - 1; at >= Math.max(0, main - Levels.MAX); at--) {
      Line line = lines.get(at);
      if (line.isRule() || isCorner(line, lines.get(main))) {
        continue;
      }
      if (!isLevel(at, lines.subList(top, main + 1))) {
        break;
      }
      top = at;
    }
    return top;
  }

  /** A lone label over a blank corner may be a subtitle, so it counts only below another level. */
  private boolean isCorner(Line line, Line main) {
    return line.isLone()
        && line.column(0) < main.column(0)
        && line.text(0).length() < MAX_LABEL / 2
        && !isDeep(line)
        && !merges.isWide(line, 0);
  }

  private boolean isDeep(Line line) {
    return merges.around(line, 0).lastRow() > line.number();
  }

  /** Whether a line groups or begins the labels below it, rather than being a title. */
  private boolean isLevel(int at, List<Line> header) {
    Line line = lines.get(at);
    Line below = header.get(0);
    Line main = header.get(header.size() - 1);
    int stub = records.stub() > 0 ? Math.min(records.stub(), main.column(0)) : main.column(0);
    int[] beyond =
        IntStream.range(0, line.size()).filter(cell -> line.column(cell) > stub).toArray();
    if (merges.around(line, 0).lastRow() >= below.number()) {
      return beyond.length > 0 || !merges.isWide(line, 0);
    }
    if (beyond.length == 0 || !isLabels(line) || (line.isSetting() && line.column(0) <= stub)) {
      return false;
    }
    boolean adjacent = below.number() == line.number() + 1;
    int last = Math.max(main.lastColumn(), below.lastColumn());
    if (line.column(beyond[0]) > last + (records.isUsed(last + 1) ? 1 : 0)
        || !(adjacent
            || (lines.get(at + 1).gap() <= Levels.MAX_GAP && completes(line, beyond, header)))) {
      return false;
    }
    if (!line.isLone() && line.lastColumn() < below.column(0) && namesKeys(line, header)) {
      return true;
    }
    if (beyond.length == 1) {
      return !endsTitles(at, header)
          && (header.size() < wanted || !isOnlyTitle(at, stub))
          && isLoneLevel(line, beyond[0], header);
    }
    return !records.isWholeHeader(below) || beyond.length == line.size() || isStyledAs(line, below);
  }

  /** Whether each of a line's cells names a column that the lines below leave blank. */
  private boolean namesKeys(Line line, List<Line> header) {
    return IntStream.range(0, line.size())
        .map(line::column)
        .allMatch(column -> records.isUsual(column) && isBlankIn(header, column));
  }

  private static boolean isBlankIn(List<Line> header, int column) {
    return header.stream().noneMatch(lower -> lower.has(column));
  }

  /** A phrase that opens the sheet is its title, though it be centred over the figures. */
  private boolean isOnlyTitle(int at, int stub) {
    Line line = lines.get(at);
    return at == 0
        && line.isLone()
        && line.column(0) <= stub + 2
        && Phrases.SEVERAL_WORDS.isIn(line.text(0));
  }

  /** Whether a lone cell is the last of a stack of titles, over labels that need no help. */
  private boolean endsTitles(int at, List<Line> header) {
    Line line = lines.get(at);
    return at > 0
        && line.kind(0) == Kind.TEXT
        && lines.subList(Math.max(0, at - 2), at + 1).stream().allMatch(Line::isLone)
        && lines.get(at - 1).column(0) == line.column(0)
        && header.size() == 1
        && header.get(0).has(line.column(0))
        && !header.get(0).hasRepeats();
  }

  /** Across a gap, only a line that the labels below cannot do without. */
  private boolean completes(Line line, int[] beyond, List<Line> header) {
    boolean fills =
        IntStream.range(0, line.size())
            .map(line::column)
            .anyMatch(column -> records.isUsed(column) && isBlankIn(header, column));
    // A wide sheet may repeat its title for each printed page.
    boolean groups =
        header.get(0).hasRepeats()
            && records.isValued(line.column(beyond[0]))
            && (line.isLone() || line.texts().distinct().count() > 1);
    return (groups && (beyond.length > 1 || merges.isWide(line, beyond[0]) || fills))
        || (fills && beyond.length > 1);
  }

  private boolean isStyledAs(Line line, Line below) {
    return (line.isBold() == below.isBold() && line.count(Kind.DATE) == 0)
        || IntStream.range(1, line.size()).anyMatch(cell -> merges.isWide(line, cell));
  }

  /** One label beyond the stub: a group's name, but not a unit in the corner or a setting. */
  private boolean isLoneLevel(Line line, int cell, List<Line> header) {
    Line below = header.get(0);
    int column = line.column(cell);
    boolean last = header.stream().allMatch(lower -> column >= lower.lastColumn());
    if (Phrases.TABLE_NUMBER.isIn(line.text(0))
        || (cell > 0 && line.kind(0) == Kind.FIGURE)
        || (last && Phrases.UNITS.isIn(line.text(cell)) && line.isLone())) {
      return false;
    }
    if (isBlankIn(header, column) && records.isUsed(column) && column > below.column(0)) {
      return true;
    }
    boolean overCorner = line.isLone() || !below.has(line.column(0));
    return !last
        && (merges.isWide(line, cell)
            ? overCorner || line.isBold()
            : overCorner && records.isValued(column));
  }

  /** Whether a line could name columns: nothing long, and no amount. */
  static boolean isLabels(Line line) {
    return IntStream.range(0, line.size())
        .allMatch(
            cell ->
                line.kind(cell) == Kind.FIGURE
                    ? line.figure(cell) == Math.rint(line.figure(cell))
                    : line.text(cell).length() <= (line.size() > 2 ? 4 : 1) * MAX_LABEL);
  }
}
