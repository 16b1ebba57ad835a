package io.sheetberg.layout.grammar;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Contrast;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.features.Numbering;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellRange;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds where the header ends and the records start. */
record HeaderBottom(List<Line> lines, Merges merges, RecordProfile records) {
  private static final int REACH = 200;

  /** The index of the first line after the header that has the line at {@code main}. */
  int below(int main) {
    int rows = Math.min(lines.size() - main - 1, StackedHeader.MAX);
    return main + 1 + Evidence.reach(rows, down -> asLevel(main, main + 1 + down));
  }

  /** The evidence that a line goes on with the labels above it, and is no record or section. */
  private Evidence asLevel(int main, int at) {
    Evidence level = new Evidence();
    Line line = lines.get(at);
    Line above = lines.get(at - 1);
    List<Line> upper = lines.subList(main, at);
    if (line.isRule()) {
      return level;
    }
    Contrast contrast = Contrast.of(line, records);
    boolean words = contrast.values() == 0;
    level.add(Evidence.NEVER, "it is malformed or struck out", line.isVoid());
    level.add(Evidence.NEVER, "it is a note", line.isLone() && Phrase.NOTE.isIn(line.text(0)));
    level.add(-3, "it stands far below", line.gap() > StackedHeader.MAX_GAP);
    level.add(
        20, "it lies within a merge above", words && line.gap() == 0 && isUnderMerge(line, above));
    level.add(
        12, "it names the columns of keys", words && line.gap() == 0 && fillsCorner(at, upper));
    if (line.isLone()) {
      boolean only = isOnlyLone(at);
      boolean overValues =
          only && line.column(0) > records.stub() && records.isValued(line.column(0));
      boolean text = line.kind(0) == Kind.TEXT;
      boolean unnamed = HeaderTop.isBlankIn(upper, line.column(0));
      level.add(-1, "it may be a section's label", true);
      level.add(
          2,
          "it ends a column's label",
          line.gap() == 0
              && (overValues
                  ? text || unnamed
                  : only && line.column(0) > records.stub() && above.has(line.column(0))));
      level.add(5, "it is the unit of the figures", overValues && Phrase.isUnit(line.text(0)));
      level.add(
          2,
          "it names the blank corner, and an empty row follows",
          text
              && unnamed
              && line.gap() == 0
              && at + 1 < lines.size()
              && lines.get(at + 1).gap() > 0
              && !lines.get(at + 1).isLone());
      return level;
    }
    boolean underStub = !HeaderTop.isBlankIn(upper, records.stub());
    boolean heading = contrast.isHeading() && contrast.firm() && (words || contrast.labels() > 2);
    boolean describes =
        isAttribute(line)
            && records.isValued(records.stub())
            && (isAttribute(above) || isHeading(at + 1))
            && (words || (records.isDated(records.stub()) && line.isLabels()));
    boolean overPeriods = contrast.labels() > 1 && words && isAttributeOfSeries(at);
    boolean likeRecord = records.isLikeRecord(line) && records.isWholeHeader(lines.get(main));
    level.add(heading ? 4 : -8, "it has labels where the records have values", true);
    level.add(30, "it describes a time series", describes);
    level.add(
        30,
        "it numbers the columns",
        line.column(0) <= records.stub()
            && Numbering.countsColumns(line)
            && underStub
            && !records.isValued(records.stub()));
    level.add(
        -10,
        "it has all a record's keys, under a whole header",
        likeRecord && !overPeriods && !namesValues(line, contrast));
    level.add(
        -10,
        "it has one word in place of each figure",
        underStub && !overPeriods && Contrast.hasStandIns(line, records));
    level.add(-10, "the records have its texts too", heading && sharesTexts(at));
    level.add(
        -10,
        "its numbers are years or a run only by chance",
        underStub ? Numbering.isByChance(line, records) : Numbering.isRoundByChance(line, records));
    level.add(
        -10,
        "it repeats the header",
        above.isLone() && new StackedHeader(upper, merges).isRepeatedBy(line));
    level.add(
        -10,
        "it has one label, after a section's",
        above.isLone() && at - 1 > main && (contrast.labels() < 2 || !words));
    return level;
  }

  /**
   * Whether a line starts with a word, such as "Unit", that could name what it says of each column.
   */
  boolean isAttribute(Line line) {
    return line.gap() == 0
        && line.column(0) == records.stub()
        && line.kind(0) == Kind.TEXT
        && line.text(0).chars().noneMatch(Character::isDigit)
        && Wording.of(line.text(0)) == Wording.NONE;
  }

  /** Whether a line's key is a word, such as "Frequency", over periods such as 1990M1. */
  private boolean isAttributeOfSeries(int at) {
    return at + 2 < lines.size()
        && isAttribute(lines.get(at))
        && Phrase.YEAR.isIn(lines.get(at + 1).text(0))
        && lines.get(at + 1).isCodedLike(lines.get(at + 2));
  }

  private boolean isHeading(int at) {
    Contrast contrast = at < lines.size() ? Contrast.of(lines.get(at), records) : null;
    return contrast != null && contrast.labels() > 1 && contrast.values() == 0;
  }

  private boolean sharesTexts(int at) {
    Line line = lines.get(at);
    List<Line> later =
        lines.subList(at + 1, Math.min(lines.size(), at + HeaderSearch.SAMPLE)).stream()
            .filter(next -> next.hasValues() && Contrast.of(next, records).labels() == 0)
            .toList();
    return line.cells(Kind.TEXT)
            .filter(cell -> later.stream().anyMatch(next -> next.holdsSame(line, cell)))
            .count()
        > 1;
  }

  /** Whether a line has units over most columns of values, or different words over all. */
  private boolean namesValues(Line line, Contrast contrast) {
    List<String> labels =
        line.cells()
            .filter(cell -> records.isValued(line.column(cell)))
            .mapToObj(line::text)
            .distinct()
            .toList();
    return contrast.labels() > 1
        && (labels.stream().allMatch(Phrase::isUnit)
            ? contrast.labels() * 3 >= records.valuedColumns() * 2
            : contrast.labels() == records.valuedColumns() && labels.size() > 1);
  }

  /** Whether a line lies within a deep merge of the line above, or splits a wide one. */
  private boolean isUnderMerge(Line line, Line above) {
    Predicate<CellRange> splits =
        range ->
            range.lastColumn() > range.firstColumn()
                && line.has(range.firstColumn())
                && line.has(range.lastColumn());
    return !line.has(above.column(0))
        && above
            .cells()
            .mapToObj(cell -> merges.around(above, cell))
            .anyMatch(splits.or(range -> range.lastRow() >= line.number()));
  }

  /** Whether a line names the columns of keys that the lines above left blank. */
  private boolean fillsCorner(int at, List<Line> upper) {
    Line line = lines.get(at);
    return line.count(Kind.TEXT) == line.size()
        && records.valuedColumns() > 0
        && line.size() * 2 <= records.usual().length + 1
        && (!line.isLone() || (records.isValued(line.column(0)) && isOnlyLone(at)))
        && records.isUsed(line.lastColumn())
        && (HeaderTop.isBlankIn(upper, line.lastColumn())
            || (line.column(0) == records.stub() && HeaderTop.isBlankIn(upper, records.stub())));
  }

  /** Whether no lone cell in the same column stands among the next records. */
  private boolean isOnlyLone(int at) {
    int column = lines.get(at).column(0);
    return at + 1 < lines.size()
        && IntStream.range(at + 1, Math.min(lines.size() - 1, at + REACH))
            .filter(later -> lines.get(later).isLone() && !lines.get(later + 1).isLone())
            .noneMatch(later -> lines.get(later).has(column));
  }
}
