package io.sheetberg.layout.grammar;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import java.util.List;

/**
 * Finds where the titles end and the header starts.
 *
 * @param wanted how many levels a contract names
 */
record HeaderTop(List<Line> lines, Merges merges, RecordProfile records, int wanted) {
  /** The index of the first line of the header that has the line at {@code main}. */
  int above(int main, int body) {
    return main
        - Evidence.reach(Math.min(main, StackedHeader.MAX), up -> asLevel(main - 1 - up, body));
  }

  /** The evidence that a line groups or begins the labels below it, and is no title. */
  private Evidence asLevel(int at, int body) {
    Evidence level = new Evidence();
    Line line = lines.get(at);
    List<Line> lower = lines.subList(at + 1, body).stream().filter(next -> !next.isRule()).toList();
    if (line.isRule() || lower.isEmpty()) {
      return level;
    }
    Line below = lower.stream().filter(next -> !next.isLone()).findFirst().orElse(lower.get(0));
    int left = lower.stream().mapToInt(next -> next.column(0)).min().orElseThrow();
    int right = lower.stream().mapToInt(Line::lastColumn).max().orElseThrow();
    int stub = records.stub() > 0 ? Math.min(records.stub(), left) : left;
    int[] labels = line.columns().filter(column -> column > stub).toArray();
    int bottom = line.cells().map(cell -> merges.around(line, cell).lastRow()).max().orElseThrow();
    int gap = lines.get(at + 1).number() - bottom - 1;
    boolean deep = bottom > line.number() && gap <= 0 && (gap < 0 || line.size() > 1);
    boolean wide = merges.isWide(line, line.size() - 1);
    boolean fills =
        line.columns().anyMatch(column -> records.isUsed(column) && isBlankIn(lower, column));
    boolean repeats = lower.stream().anyMatch(Line::hasRepeats);

    level.add(Evidence.NEVER, "it is malformed or struck out", line.isVoid());
    level.add(12, "it is merged down into the header", deep && (labels.length > 0 || !wide));
    level.add(-8, "it has an amount or a long text", !line.isLabels());
    level.add(-8, "it is a label and its value", line.isSetting() && line.column(0) <= stub);
    level.add(
        -8, "it numbers the table", Phrase.TABLE_NUMBER.isIn(line.text(0)) && labels.length < 2);
    level.add(
        -8,
        "it is a subtitle and the unit",
        line.size() == 2 && !fills && Phrase.UNIT_IN_BRACKETS.isIn(line.text(1)));
    if (labels.length == 0) {
      boolean corner =
          line.isLone() && !wide && line.text(0).length() < StackedHeader.MAX_LABEL / 2;
      level.add(corner ? fills ? 0 : -2 : -8, "it stands over the labels of the rows", true);
      level.add(
          1,
          "the table has its caption above",
          gap == 0
              && line.gap() > 0
              && !line.isBold()
              && !Phrase.isUnit(line.text(0))
              && isUnderCaption(at));
      return level;
    }
    level.add(-12, "it stands beside the table", labels[0] > right && !records.isUsual(labels[0]));
    level.add(-8, "it stands far above", gap > 2 * StackedHeader.MAX_GAP);
    level.add(
        repeats || fills || (labels.length > 1 && lower.size() > 1) ? -2 : -6,
        "an empty row parts it from the labels",
        gap > 0);
    level.add(2, "it names a column that has no label below", fills);
    level.add(1, "the labels below repeat", repeats);
    level.add(
        -8,
        "it repeats a title for each page",
        gap > 0 && labels.length > 1 && line.texts().distinct().count() == 1 && !fills && at < 3);
    level.add(-8, "it has values over columns of words", hasValuesOverWords(line, below));
    if (labels.length > 1) {
      boolean styledAs = line.isBold() == below.isBold() && line.count(Kind.DATE) == 0;
      level.add(3, "it has several labels", true);
      level.add(
          -6,
          "the labels below need no help",
          records.isWholeHeader(below) && labels.length < line.size() && !styledAs && !wide);
      return level;
    }
    int column = labels[0];
    boolean last = column >= right;
    boolean overCorner =
        line.isLone() || isBlankIn(lower, line.column(0)) || !below.has(line.column(0));
    boolean groups =
        wide ? overCorner || line.isBold() || repeats : overCorner && records.isValued(column);
    boolean namesOwn = records.isUsed(column) && isBlankIn(lower, column);
    boolean opens =
        at == 0 && line.isLone() && column <= stub + 2 && Phrase.SEVERAL_WORDS.isIn(line.text(0));
    level.add(groups && !last ? 2 : namesOwn ? 1 : -6, "its label groups columns", true);
    level.add(
        -6,
        "it is the unit in the corner",
        last && line.isLone() && Phrase.UNITS.isIn(line.text(0)));
    level.add(
        -6,
        "it is a subtitle over the keys",
        line.isLone()
            && gap > 0
            && Phrase.SEVERAL_WORDS.isIn(line.text(0))
            && column <= stub + 1
            && !records.isValued(column));
    level.add(-6, "it starts with a number", !line.isLone() && line.kind(0) == Kind.FIGURE);
    level.add(-6, "it is a phrase that opens the sheet", opens && lower.size() >= wanted);
    level.add(
        -6,
        "it ends a stack of titles",
        lower.size() == 1 && !repeats && below.has(column) && endsTitles(at));
    return level;
  }

  private boolean hasValuesOverWords(Line line, Line below) {
    return line.size() == 2
        && line.kind(0) == Kind.TEXT
        && line.kind(1) != Kind.TEXT
        && below.has(line.column(0))
        && records.isWholeHeader(below);
  }

  private boolean isUnderCaption(int at) {
    return lines.subList(Math.max(0, at - 4), at).stream()
        .anyMatch(title -> Phrase.TABLE_NUMBER.isIn(title.text(0)));
  }

  private boolean endsTitles(int at) {
    return at > 0
        && lines.get(at).kind(0) == Kind.TEXT
        && lines.subList(Math.max(0, at - 2), at + 1).stream().allMatch(Line::isLone)
        && lines.get(at - 1).column(0) == lines.get(at).column(0);
  }

  static boolean isBlankIn(List<Line> header, int column) {
    return header.stream().noneMatch(line -> line.has(column));
  }
}
