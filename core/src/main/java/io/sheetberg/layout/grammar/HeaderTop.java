package io.sheetberg.layout.grammar;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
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
  /** The index of the first line of a header that has the line at {@code main}. */
  int above(int main, int body) {
    int rows = Math.min(main, StackedHeader.MAX);
    return main - Evidence.reach(rows, up -> asLevel(main - 1 - up, body));
  }

  /** The evidence that a line groups or begins the labels below it, and is no title. */
  private Evidence asLevel(int at, int body) {
    Evidence level = new Evidence();
    Line line = lines.get(at);
    List<Line> lower = Items.filter(lines.subList(at + 1, body), next -> !next.isRule());
    if (line.isRule() || lower.isEmpty()) {
      return level;
    }
    Line below = Items.find(lower, next -> !next.isLone(), lower.get(0));
    StackedHeader named = new StackedHeader(lower, merges);
    int right = named.columns().last();
    int stub = Math.min(records.stub() > 0 ? records.stub() : right, named.columns().first());
    int[] labels = line.columns().filter(column -> column > stub).toArray();
    int bottom = line.cells().map(cell -> merges.around(line, cell).lastRow()).max().orElseThrow();
    int gap = lines.get(at + 1).number() - bottom - 1;
    String text = line.text(0);
    boolean wide = merges.isWide(line, line.size() - 1);
    boolean fills = line.columns().anyMatch(it -> records.isUsed(it) && !named.names(it));
    boolean repeats = Items.any(lower, Line::hasRepeats);
    boolean deep = bottom > line.number() && (gap < 0 || (gap == 0 && line.size() > 1));
    boolean unit = line.size() == 2 && Phrase.UNIT_IN_BRACKETS.isIn(line.text(1));
    level.add(Evidence.NEVER, "it is malformed or struck out", line.isVoid());
    level.add(12, "it is merged down into the header", deep && (labels.length > 0 || !wide));
    level.add(-8, "it has an amount or a long text", !line.isLabels());
    level.add(-8, "it is a label and its value", line.isSetting() && line.column(0) <= stub);
    level.add(-8, "it numbers the table", Phrase.TABLE_NUMBER.isIn(text) && labels.length < 2);
    level.add(-8, "it is a subtitle and the unit", unit && !fills);
    if (labels.length == 0) {
      boolean corner = line.isLone() && !wide && text.length() < StackedHeader.MAX_LABEL / 2;
      boolean close = gap == 0 && line.gap() > 0 && !line.isBold() && !Phrase.isUnit(text);
      List<Line> titles = Items.between(lines, at - 4, at);
      boolean captioned = Items.any(titles, it -> Phrase.TABLE_NUMBER.isIn(it.text(0)));
      level.add(corner ? fills ? 0 : -2 : -8, "it stands over the labels of the rows", true);
      return level.add(1, "the table has its caption above", close && captioned);
    }
    int column = labels[0];
    boolean needed = repeats || fills || (labels.length > 1 && lower.size() > 1);
    boolean paged = at < 3 && labels.length > 1 && line.texts().distinct().count() == 1;
    boolean whole = records.isWholeHeader(below) && line.column(0) <= stub && !wide;
    level.add(-12, "it stands beside the table", column > right && !records.isUsual(column));
    level.add(-8, "it stands far above", gap > 2 * StackedHeader.MAX_GAP);
    level.add(needed ? -2 : -6, "an empty row parts it from the labels", gap > 0);
    level.add(2, "it names a column that has no label below", fills);
    level.add(1, "the labels below repeat", repeats);
    level.add(-8, "it repeats a title for each page", gap > 0 && paged && !fills);
    if (labels.length > 1) {
      boolean alike = line.isBold() == below.isBold() && line.count(Kind.DATE) == 0;
      level.add(-6, "the labels below need no help", whole && !alike);
      return level.add(3, "it has several labels", true);
    }
    boolean overCorner = line.isLone() || !below.has(line.column(0));
    boolean groups =
        wide ? overCorner || line.isBold() || repeats : overCorner && records.isValued(column);
    boolean namesOwn = records.isUsed(column) && !named.names(column);
    boolean phrase = line.isLone() && column <= stub + 2 && Phrase.SEVERAL_WORDS.isIn(text);
    boolean overKeys = column <= stub + 1 && !records.isValued(column);
    boolean stacked =
        at > 0
            && line.kind(0) == Kind.TEXT
            && lines.get(at - 1).has(column)
            && Items.all(Items.between(lines, at - 2, at + 1), Line::isLone);
    level.add(groups && column < right ? 2 : namesOwn ? 1 : -6, "its label groups columns", true);
    level.add(-6, "it is a subtitle over the keys", phrase && gap > 0 && overKeys);
    level.add(-6, "it starts with a number", !line.isLone() && line.kind(0) == Kind.FIGURE);
    level.add(
        -6, "it is a phrase that opens the sheet", phrase && at == 0 && lower.size() >= wanted);
    level.add(
        -6, "it ends a stack of titles", stacked && lower.size() == 1 && !repeats && !namesOwn);
    return level;
  }
}
