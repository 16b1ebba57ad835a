package io.sheetberg.layout.grammar;

import com.google.common.collect.Lists;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.features.CellReader;
import io.sheetberg.layout.features.Contrast;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import java.util.Arrays;
import java.util.List;

/** Finds where a table gives way to another below it. */
public record TableEnd(StackedHeader header, RecordProfile records) {
  private static final int MAX_TITLES = 6;
  private static final int LOOK = 12;

  /** The index of the next table's first line, if its header lies before {@code limit}; or -1. */
  public int find(List<Line> lines, int from, int limit) {
    boolean typed = Items.any(header.lines, Line::isTypedAsHeader);
    for (int at = from; at < limit; at++) {
      Line line = lines.get(at);
      if (!line.isPlain() && !line.isLone() && isNewHeader(lines, at, typed) && !line.isVoid()) {
        return firstTitle(lines, from, at);
      }
    }
    return -1;
  }

  /** Whether a line and those after it start a table. Cheap for a line in the midst of records. */
  private boolean isNewHeader(List<Line> lines, int at, boolean typed) {
    Line line = lines.get(at);
    Line above = lines.get(Math.max(0, at - 1));
    boolean captioned = at > 0 && (above.isLone() ? !above.hasFigure() : above.isSetting());
    boolean apart = captioned || records.isAfterGap(line);
    if (typed && line.isTypedAsHeader()) {
      return !header.isRepeatedBy(line);
    } else if (!apart && goesOn(line, above)) {
      return false;
    } else if (header.isRepeatedBy(line)) {
      // The same top line may stand over other labels.
      Line below = Items.get(lines, at + 1, line);
      boolean differs = header.lines.size() > 1 && Contrast.of(below, records).isWords();
      return isNumbered(lines, at) || (differs && !header.isRepeatedBy(below));
    }
    Contrast old = Contrast.of(line, records);
    boolean bold = line.isBold() && !records.isBold();
    boolean record = (old.values() > 0 && old.labels() == 0 && !bold) || line.isSetting();
    RecordProfile next =
        record
            ? null
            : new HeaderSearch(Items.between(lines, at + 1, at + 1 + LOOK), LayoutHints.NONE)
                .records(0);
    if (next == null || next.lines == 0) {
      return false;
    }
    Contrast own = Contrast.of(line, next);
    int valued = next.count(next::isValued);
    boolean chance = Contrast.isByChance(line, records) && !header.holds(line, 0);
    // One word over one column of values may also be a record's, such as "refused".
    boolean unlike = old.labels() == 0 || !Arrays.equals(next.usual, records.usual);
    boolean named = captioned || line.texts().allMatch(Phrase.LABEL::isIn);
    boolean marked = bold || named || unlike || line.gap > 1;
    boolean headsOne = marked && line.size() * 2 > next.usual.length && (!line.hasValues() || bold);
    boolean heads = own.firm() && own.labels() * 3 >= valued && (own.labels() > 1 || headsOne);
    boolean measure = Items.any(next.wordsOverValues(line), Phrase.MEASURE::isIn);
    int least = measure ? 1 : bold || above.saysTotal() ? 2 : 3;
    boolean headsAll = own.labels() >= Math.max(least, 0.8 * valued) && !line.hasRepeats();
    // Over words, only the look and the width tell a header from a record.
    boolean words = next.lines > 1 && line.lacks(next.usual) == 0 && line.isAllText();
    boolean wider = next.usual.length > records.usual.length + 1;
    boolean differs = wider || (bold && !next.isBold()) || old.labels() > 0;
    List<Line> recent = Items.between(lines, at - LOOK, at);
    boolean early = line.number() < Items.get(header.lines, 0, line).number() + LOOK;
    boolean unbroken = early && line.gap == 0 && Items.all(recent, it -> it.gap == 0);
    boolean single = captioned && unbroken && Items.count(recent, Line::hasFigure) == 1;
    Evidence starts = new Evidence();
    starts.add(1, "it labels the next values", own.isHeading() && (apart ? heads : headsAll));
    starts.add(1, "it is unlike the words around", !own.isHeading() && apart && words && differs);
    starts.add(-1, "it follows a single record, with no empty row", single);
    starts.add(-1, "it has values as the next rows do", own.values() > 0);
    starts.add(-1, "it has stand-ins", !captioned && Contrast.hasStandIns(line, records));
    starts.add(-1, "its numbers are years only by chance", chance && !isNumbered(lines, at));
    return starts.score() > 0;
  }

  /** Whether a line starts as the one above does, or has an amount where a label would be. */
  private boolean goesOn(Line line, Line above) {
    int[] measures = records.measures;
    // A label that groups columns leaves the second one empty.
    int second = measures.length > 1 && line.has(measures[1]) ? 1 : 0;
    int column = measures.length == 0 ? 0 : measures[second];
    double figure = line.figureIn(column);
    boolean amount = Double.isNaN(figure) ? !line.has(column) : !CellReader.isYear(figure);
    return amount || above.isCodedLike(line) || above.holdsSame(line, 0);
  }

  private static boolean isNumbered(List<Line> lines, int at) {
    return Lists.reverse(Items.between(lines, at - 4, at)).stream()
        .takeWhile(Line::isLone)
        .anyMatch(it -> it.opensWith(Phrase.TABLE_NUMBER) && !it.opensWith(Phrase.CONTINUED));
  }

  /** The titles and upper header lines above a header go with it; footnotes stay behind. */
  private int firstTitle(List<Line> lines, int from, int header) {
    int first = header;
    while (first > from && header - first < MAX_TITLES && isTitle(lines.get(first - 1))) {
      if (lines.get(--first).gap > 0 && lines.get(first).isLone()) {
        break;
      }
    }
    return first;
  }

  private boolean isTitle(Line line) {
    boolean sparse = line.size() * 2 <= records.usual.length && line.isAllText();
    boolean caption = !line.hasFigure() && !line.opensWith(Phrase.NOTE);
    return line.isLone() ? caption : sparse || line.isSetting();
  }
}
