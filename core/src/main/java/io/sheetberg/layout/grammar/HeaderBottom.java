package io.sheetberg.layout.grammar;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Contrast;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.features.Numbering;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellRange;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds where the header ends and the records start. */
record HeaderBottom(List<Line> lines, Merges merges, RecordProfile records) {
  /** The index of the first line after the header that has the line at {@code main}. */
  int below(int main) {
    int rows = Math.min(lines.size() - main - 1, StackedHeader.MAX);
    return main + 1 + Evidence.reach(rows, down -> asLevel(main, main + 1 + down));
  }

  /** The evidence that a line goes on with the labels above it, and is no record or section. */
  private Evidence asLevel(int main, int at) {
    Evidence level = new Evidence();
    Line line = lines.get(at);
    if (line.isRule()) {
      return level;
    }
    Line above = lines.get(at - 1);
    Line next = Items.get(lines, at + 1, line);
    StackedHeader upper = new StackedHeader(lines.subList(main, at), merges);
    Contrast contrast = Contrast.of(line, records);
    int column = line.column(0);
    boolean words = contrast.values() == 0;
    boolean close = line.gap() == 0;
    level.add(Evidence.NEVER, "it is malformed or struck out", line.isVoid());
    level.add(Evidence.NEVER, "it is a note", line.isLone() && Phrase.NOTE.isIn(line.text(0)));
    level.add(-3, "it stands far below", line.gap() > StackedHeader.MAX_GAP);
    level.add(20, "it lies within a merge above", words && close && isUnderMerge(line, above));
    if (line.isLone()) {
      boolean text = line.kind(0) == Kind.TEXT;
      boolean unnamed = !upper.names(column);
      boolean inside = (column > records.stub() || records.isValued(column)) && isOnlyLone(at);
      boolean ends = records.isValued(column) ? text || unnamed : above.has(column);
      boolean parted = close && next.gap() > 0 && !next.isLone();
      level.add(-1, "it may be a section's label", true);
      level.add(
          2,
          "it ends a column's label",
          close && inside && ends && (unnamed || column > records.stub()));
      level.add(
          5,
          "it is the unit of the figures",
          inside && column > records.stub() && Phrase.isUnit(line.text(0)));
      return level.add(
          2, "it names the blank corner, over an empty row", text && unnamed && parted);
    }
    boolean underStub = upper.names(records.stub());
    boolean overValues = records.isValued(records.stub());
    boolean heading = contrast.isHeading() && contrast.firm() && (words || contrast.labels() > 2);
    boolean keys =
        line.count(Kind.TEXT) == line.size()
            && line.size() * 2 <= records.usual().length + 1
            && records.valuedColumns() > 0
            && records.isUsed(line.lastColumn());
    boolean corner = !upper.names(line.lastColumn()) || (column == records.stub() && !underStub);
    boolean series =
        isAttribute(line)
            && overValues
            && (isAttribute(above) || Contrast.of(next, records).isWords());
    boolean dated = records.isDated(records.stub()) && line.isLabels();
    // Its key may be a word, such as "Frequency", over periods such as 1990M1.
    boolean overPeriods =
        contrast.isWords()
            && isAttribute(line)
            && Phrase.YEAR.isIn(next.text(0))
            && next.isCodedLike(Items.get(lines, at + 2, next));
    boolean keyed = records.isLikeRecord(line) && records.isWholeHeader(lines.get(main));
    boolean counts = column <= records.stub() && Numbering.countsColumns(line);
    boolean chance = Numbering.isByChance(line, records) && (underStub || Numbering.isRound(line));
    boolean standIns = underStub && Contrast.hasStandIns(line, records);
    level.add(heading ? 4 : -8, "it has labels where the records have values", true);
    level.add(12, "it names the columns of keys", words && close && keys && corner);
    level.add(30, "it describes a time series", series && (words || dated));
    level.add(30, "it numbers the columns", counts && underStub && !overValues);
    level.add(
        -10, "it has all a record's keys", keyed && !overPeriods && !namesValues(line, contrast));
    level.add(-10, "it has one word in place of each figure", standIns && !overPeriods);
    level.add(-10, "the records have its texts too", heading && sharesTexts(at));
    level.add(-10, "its numbers are years or a run only by chance", chance);
    level.add(
        -10,
        "it has one label, after a section's",
        above.isLone() && at - 1 > main && !contrast.isWords());
    return level.add(-10, "it repeats the header", above.isLone() && upper.isRepeatedBy(line));
  }

  /** Whether a line starts with a word, such as "Unit", that could name what it says of columns. */
  boolean isAttribute(Line line) {
    boolean word = line.kind(0) == Kind.TEXT && !Phrase.DIGIT.isIn(line.text(0));
    return word
        && line.gap() == 0
        && line.column(0) == records.stub()
        && line.wording() == Wording.NONE;
  }

  private boolean sharesTexts(int at) {
    Line line = lines.get(at);
    List<Line> next = Items.between(lines, at + 1, at + HeaderSearch.SAMPLE);
    List<Line> later =
        Items.filter(next, it -> it.hasValues() && Contrast.of(it, records).labels() == 0);
    IntPredicate shared = cell -> Items.any(later, it -> it.holdsSame(line, cell));
    return line.cells(Kind.TEXT).filter(shared).count() > 1;
  }

  /** Whether a line has units over most columns of values, or different words over all. */
  private boolean namesValues(Line line, Contrast contrast) {
    Set<String> labels = Set.copyOf(records.wordsOverValues(line));
    int valued = records.valuedColumns();
    boolean units = !labels.isEmpty() && Items.all(labels, Phrase::isUnit);
    return contrast.labels() > 1
        && (units
            ? contrast.labels() * 3 >= valued * 2
            : contrast.labels() == valued && labels.size() != 1);
  }

  /** Whether a line lies within a deep merge of the line above, or splits a wide one. */
  private boolean isUnderMerge(Line line, Line above) {
    Predicate<CellRange> splits =
        it ->
            it.lastColumn() > it.firstColumn()
                && line.has(it.firstColumn())
                && line.has(it.lastColumn());
    return !line.has(above.column(0))
        && merges.of(above).anyMatch(splits.or(it -> it.lastRow() >= line.number()));
  }

  /** Whether no lone cell in the same column stands among the next records. */
  private boolean isOnlyLone(int at) {
    List<Line> next = Items.between(lines, at + 1, at + HeaderSearch.REACH);
    IntPredicate label = later -> next.get(later).isLone() && !next.get(later + 1).isLone();
    return !next.isEmpty()
        && IntStream.range(0, next.size() - 1)
            .filter(label)
            .noneMatch(it -> next.get(it).has(lines.get(at).column(0)));
  }
}
