package io.sheetberg.layout.grammar;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Contrast;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellRange;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Grows a header up and down from one line. A contract may name {@code wanted} levels. */
record HeaderLevels(List<Line> lines, RecordProfile records, int wanted) {
  /** The index of the first line after the header that has the line at {@code main}. */
  int below(int main) {
    int rows = Math.min(lines.size() - main - 1, StackedHeader.MAX);
    return main + 1 + Evidence.reach(rows, down -> asLowerLevel(main, main + 1 + down));
  }

  /** The evidence that a line goes on with the labels above it, and is no record or section. */
  private Evidence asLowerLevel(int main, int at) {
    Evidence level = new Evidence();
    Line line = lines.get(at);
    if (line.isRule()) {
      return level;
    }
    Line above = lines.get(at - 1);
    Line next = Items.get(lines, at + 1, line);
    StackedHeader upper = new StackedHeader(lines.subList(main, at));
    Contrast contrast = Contrast.of(line, records);
    int column = line.column(0);
    boolean words = contrast.values() == 0;
    boolean close = line.gap == 0;
    level.add(Evidence.NEVER, "it is malformed or struck out", line.isVoid());
    level.add(Evidence.NEVER, "it is a note", line.isLone() && line.opensWith(Phrase.NOTE));
    level.add(-3, "it stands far below", line.gap > StackedHeader.MAX_GAP);
    level.add(20, "it lies within a merge above", words && close && isUnderMerge(line, above));
    if (line.isLone()) {
      boolean text = line.isText(0);
      boolean unnamed = !upper.names(column);
      boolean inside = column > records.stub;
      boolean only = (inside || records.isValued(column)) && isOnlyLone(at);
      boolean ends = records.isValued(column) ? (text && inside) || unnamed : above.has(column);
      boolean parted = close && next.gap > 0 && !next.isLone();
      level.add(-1, "it may be a section's label", true);
      level.add(2, "it ends a column's label", close && only && ends);
      level.add(5, "it is the unit of the figures", inside && only && line.opensWith(Phrase.UNITS));
      return level.add(2, "it names the blank corner, over a gap", text && unnamed && parted);
    }
    boolean underStub = upper.names(records.stub);
    boolean overValues = records.isValued(records.stub);
    boolean heading = contrast.isHeading() && contrast.firm() && (words || contrast.labels() > 2);
    boolean few = line.size() * 2 <= records.usual.length + 1 && line.isAllText();
    boolean keys = few && records.isUsed(line.lastColumn()) && records.count(records::isValued) > 0;
    boolean corner = !upper.names(line.lastColumn()) || (column == records.stub && !underStub);
    boolean chained = isAttribute(above) || Contrast.of(next, records).isWords();
    boolean series = isAttribute(line) && overValues && chained;
    boolean dated = records.isDated(records.stub) && line.isLabels();
    // Its key may be a word, such as "Frequency", over periods such as 1990M1.
    boolean yearly = next.opensWith(Phrase.YEAR) && contrast.isWords() && isAttribute(line);
    boolean overPeriods = yearly && next.isCodedLike(Items.get(lines, at + 2, next));
    boolean keyed = records.isLikeRecord(line) && records.isWholeHeader(lines.get(main));
    boolean counts = column <= records.stub && line.countsColumns();
    boolean round = DoubleStream.of(line.figures()).allMatch(figure -> figure % 50 == 0);
    boolean chance = Contrast.isByChance(line, records) && (underStub || round);
    boolean standIns = underStub && Contrast.hasStandIns(line, records);
    level.add(heading ? 4 : -8, "it has labels where the records have values", true);
    level.add(12, "it names the columns of keys", words && close && keys && corner);
    level.add(30, "it describes a time series", series && (words || dated));
    level.add(30, "it numbers the columns", counts && underStub && !overValues);
    level.add(-10, "it has a record's keys", keyed && !overPeriods && !namesValues(line, contrast));
    level.add(-10, "it has one word in place of each figure", standIns && !overPeriods);
    level.add(-10, "the records have its texts too", heading && sharesTexts(at));
    level.add(-10, "its numbers are years or a run only by chance", chance);
    boolean inSection = above.isLone() && at - 1 > main;
    level.add(-10, "it has one label, after a section's", inSection && !contrast.isWords());
    return level.add(-10, "it repeats the header", above.isLone() && upper.isRepeatedBy(line));
  }

  /** Whether a line starts with a word, such as "Unit", that could name what it says of columns. */
  boolean isAttribute(Line line) {
    boolean stub = line.gap == 0 && line.column(0) == records.stub && line.isText(0);
    return stub && !line.opensWith(Phrase.DIGIT) && line.wording() == Wording.NONE;
  }

  private boolean sharesTexts(int at) {
    Line line = lines.get(at);
    Predicate<Line> record = it -> it.hasValues() && Contrast.of(it, records).labels() == 0;
    List<Line> later = Items.filter(Items.between(lines, at + 1, at + HeaderSearch.SAMPLE), record);
    IntPredicate shared = cell -> Items.any(later, it -> it.holdsSame(line, cell));
    return line.count(shared.and(line::isText)) > 1;
  }

  /** Whether a line has units over most columns of values, or different words over all. */
  private boolean namesValues(Line line, Contrast contrast) {
    Set<String> labels = Set.copyOf(records.wordsOverValues(line));
    int valued = records.count(records::isValued);
    boolean units = !labels.isEmpty() && Items.all(labels, Phrase.UNITS::isIn);
    boolean all = contrast.labels() == valued && labels.size() != 1;
    return contrast.labels() > 1 && (units ? contrast.labels() * 3 >= valued * 2 : all);
  }

  /** Whether a line lies within a deep merge of the line above, or splits a wide one. */
  private boolean isUnderMerge(Line line, Line above) {
    Predicate<CellRange> wide = it -> it.lastColumn() > it.firstColumn();
    Predicate<CellRange> split = it -> line.has(it.firstColumn()) && line.has(it.lastColumn());
    Predicate<CellRange> covers = wide.and(split).or(it -> it.lastRow() >= line.number());
    return !line.has(above.column(0)) && Items.any(above.merges(), covers);
  }

  /** Whether no lone cell in the same column stands among the next records. */
  private boolean isOnlyLone(int at) {
    List<Line> next = Items.between(lines, at + 1, at + HeaderSearch.REACH);
    int column = lines.get(at).column(0);
    IntPredicate label = later -> next.get(later).isLone() && !next.get(later + 1).isLone();
    IntStream labels = IntStream.range(0, next.size() - 1).filter(label);
    return !next.isEmpty() && labels.noneMatch(later -> next.get(later).has(column));
  }

  /** The index of the first line of a header that has the line at {@code main}. */
  int above(int main, int body) {
    int rows = Math.min(main, StackedHeader.MAX);
    return main - Evidence.reach(rows, up -> asUpperLevel(main - 1 - up, body));
  }

  /** The evidence that a line groups or begins the labels below it, and is no title. */
  private Evidence asUpperLevel(int at, int body) {
    Evidence level = new Evidence();
    Line line = lines.get(at);
    List<Line> lower = Items.filter(lines.subList(at + 1, body), next -> !next.isRule());
    if (line.isRule() || lower.isEmpty()) {
      return level;
    }
    Line below = Items.find(lower, next -> !next.isLone(), lower.get(0));
    StackedHeader named = new StackedHeader(lower);
    int right = named.columns.last();
    int stub = Math.min(records.stub > 0 ? records.stub : right, named.columns.first());
    int[] labels = line.columns().filter(column -> column > stub).toArray();
    int bottom = line.cells().map(cell -> line.range(cell).lastRow()).max().orElseThrow();
    int gap = lines.get(at + 1).number() - bottom - 1;
    String text = line.text(0);
    boolean wide = line.isWide(line.size() - 1);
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
      boolean close = gap == 0 && line.gap > 0 && !line.isBold() && !Phrase.UNITS.isIn(text);
      List<Line> titles = Items.between(lines, at - 4, at);
      boolean captioned = Items.any(titles, it -> it.opensWith(Phrase.TABLE_NUMBER));
      level.add(corner ? fills ? 0 : -2 : -8, "it stands over the labels of the rows", true);
      return level.add(1, "the table has its caption above", close && captioned);
    }
    int column = labels[0];
    boolean needed = repeats || fills || (labels.length > 1 && lower.size() > 1);
    boolean paged = at < 3 && labels.length > 1 && line.texts().distinct().count() == 1;
    level.add(-12, "it stands beside the table", column > right && !records.isUsual(column));
    level.add(-8, "it stands far above", gap > 2 * StackedHeader.MAX_GAP);
    level.add(needed ? -2 : -6, "an empty row parts it from the labels", gap > 0);
    level.add(2, "it names a column that has no label below", fills);
    level.add(1, "the labels below repeat", repeats);
    level.add(-8, "it repeats a title for each page", gap > 0 && paged && !fills);
    if (labels.length > 1) {
      boolean whole = records.isWholeHeader(below) && line.column(0) <= stub && !wide;
      boolean alike = line.isBold() == below.isBold() && line.count(Kind.DATE) == 0;
      return level.add(whole && !alike ? -3 : 3, "it has several labels that are needed", true);
    }
    boolean valued = records.isValued(column);
    boolean overCorner = line.isLone() || !below.has(line.column(0));
    boolean groups = wide ? overCorner || line.isBold() || repeats : overCorner && valued;
    boolean namesOwn = records.isUsed(column) && !named.names(column);
    boolean phrase = line.isLone() && column <= stub + 2 && Phrase.SEVERAL_WORDS.isIn(text);
    boolean lone = Items.all(Items.between(lines, at - 2, at + 1), Line::isLone);
    boolean stacked = lone && at > 0 && line.isText(0) && lines.get(at - 1).has(column);
    level.add(groups && column < right ? 2 : namesOwn ? 1 : -6, "its label groups columns", true);
    level.add(-6, "it is a subtitle", phrase && gap > 0 && column <= stub + 1 && !valued);
    level.add(-6, "it starts with a number", !line.isLone() && line.kind(0) == Kind.FIGURE);
    level.add(-6, "it opens the sheet with a phrase", phrase && at == 0 && lower.size() >= wanted);
    return level.add(-6, "it ends a stack of titles", stacked && lower.size() == 1 && !needed);
  }
}
