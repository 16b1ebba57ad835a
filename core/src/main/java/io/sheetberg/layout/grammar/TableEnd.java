package io.sheetberg.layout.grammar;

import io.sheetberg.layout.features.CellReader;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Contrast;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Numbering;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import java.util.Arrays;
import java.util.List;

/** Finds where a table gives way to another below it. */
public final class TableEnd {
  private static final int MAX_TITLES = 6;
  private static final int LOOK = 12;

  private final StackedHeader header;
  private final RecordProfile records;

  public TableEnd(StackedHeader header, RecordProfile records) {
    this.header = header;
    this.records = records;
  }

  /** The index of the next table's first line, if its header lies before {@code limit}; or -1. */
  public int find(List<Line> lines, int from, int limit) {
    for (int at = from; at < limit; at++) {
      if (!lines.get(at).isPlain()
          && !lines.get(at).isLone()
          && !lines.get(at).isVoid()
          && isNewHeader(lines, at)) {
        return firstTitle(lines, from, at);
      }
    }
    return -1;
  }

  /** Whether a line and those after it start a table. Cheap for a line in the midst of records. */
  private boolean isNewHeader(List<Line> lines, int at) {
    Line line = lines.get(at);
    boolean captioned = at > 0 && isCaption(lines.get(at - 1));
    boolean apart = captioned || records.isAfterGap(line);
    if (line.isTypedAsHeader()
        && !header.isRepeatedBy(line)
        && header.lines().stream().anyMatch(Line::isTypedAsHeader)) {
      return true;
    }
    if (!apart && (startsWithAmount(line) || (at > 0 && lines.get(at - 1).holdsSame(line, 0)))) {
      return false;
    }
    if (header.isRepeatedBy(line)) {
      return isNumbered(lines, at) || differsBelow(lines, at);
    }
    Contrast old = Contrast.of(line, records);
    boolean bold = line.isBold() && !records.isBold();
    if (line.isSetting() || (old.values() > 0 && old.labels() == 0 && !bold)) {
      return false;
    }
    if (!captioned && Contrast.hasStandIns(line, records)) {
      return false;
    }
    if (Numbering.isByChance(line, records) && !header.holds(line, 0) && !isNumbered(lines, at)) {
      return false;
    }
    List<Line> following = following(lines, at);
    RecordProfile next = new RecordProfile(following);
    Contrast own = Contrast.of(line, next);
    if (following.isEmpty() || own.values() > 0) {
      return false;
    }
    if (!own.isHeading()) {
      return apart && old.values() == 0 && following.size() > 1 && headsWords(line, next, old);
    }
    if (!apart) {
      return own.labels() >= (bold ? 2 : 3)
          && own.labels() * 5 >= next.valuedColumns() * 4
          && !line.hasRepeats();
    }
    boolean marked =
        bold
            || captioned
            || line.gap() > 1
            || !Arrays.equals(next.usual(), records.usual())
            || old.labels() == 0;
    return own.firm()
        && own.labels() * 3 >= next.valuedColumns()
        && (own.labels() > 1 || headsOne(line, next, marked));
  }

  private static boolean isCaption(Line line) {
    return (line.isLone() && line.kind(0) != Kind.FIGURE) || line.isSetting();
  }

  /** One word over one column of values may also be a record's, such as "refused". */
  private boolean headsOne(Line line, RecordProfile next, boolean marked) {
    boolean alike = line.cells().anyMatch(cell -> header.holds(line, cell));
    boolean capitalised = line.texts().allMatch(Phrase.LABEL::isIn);
    return line.size() * 2 > next.usual().length
        && (!line.hasValues() || line.isBold())
        && (marked || alike || capitalised);
  }

  /** Words over words: only the look and the width tell a header from a record. */
  private boolean headsWords(Line line, RecordProfile next, Contrast old) {
    boolean whole = line.lacks(next.usual()) == 0 && line.count(Kind.TEXT) == line.size();
    boolean bold = line.isBold() && !records.isBold() && !next.isBold();
    return whole && (bold || next.usual().length > records.usual().length + 1 || old.labels() > 0);
  }

  /** Whether nothing in the line could be a label over a column of numbers. */
  private boolean startsWithAmount(Line line) {
    int[] measures = records.measures();
    if (measures.length < 2) {
      return true;
    }
    // A label that groups columns leaves the second one empty.
    int column = line.has(measures[1]) ? measures[1] : measures[0];
    double figure = line.figureIn(column);
    return !Double.isNaN(figure) ? !CellReader.isYear(figure) : !line.has(column);
  }

  /** Whether the same top line stands over other labels, or under another numbered caption. */
  private boolean differsBelow(List<Line> lines, int at) {
    if (header.lines().size() < 2 || at + 1 == lines.size()) {
      return false;
    }
    Line below = lines.get(at + 1);
    Contrast contrast = Contrast.of(below, records);
    return contrast.labels() > 1 && contrast.values() == 0 && !header.isRepeatedBy(below);
  }

  private static boolean isNumbered(List<Line> lines, int at) {
    for (int above = at - 1; above >= Math.max(0, at - 4) && lines.get(above).isLone(); above--) {
      String text = lines.get(above).text(0);
      if (Phrase.TABLE_NUMBER.isIn(text)) {
        return !Phrase.CONTINUED.isIn(text);
      }
    }
    return false;
  }

  /** The lines of several cells that follow, less any further lines of labels. */
  private static List<Line> following(List<Line> lines, int at) {
    List<Line> wide =
        lines.subList(at + 1, Math.min(lines.size(), at + 1 + LOOK)).stream()
            .filter(line -> !line.isLone())
            .toList();
    int end = 1;
    while (end < wide.size() && (wide.get(end).gap() == 0 || end < 3)) {
      end++;
    }
    List<Line> block = wide.subList(0, Math.min(end, wide.size()));
    List<Line> valued = block.stream().filter(line -> line.count(Kind.FIGURE) > 0).toList();
    return valued.size() * 3 >= block.size() ? valued : block;
  }

  /** The titles and upper header lines above a header go with it; footnotes stay behind. */
  private int firstTitle(List<Line> lines, int from, int header) {
    int first = header;
    while (first > from && header - first < MAX_TITLES && isTitle(lines.get(first - 1))) {
      first--;
      if (lines.get(first).gap() > 0 && lines.get(first).isLone()) {
        break;
      }
    }
    return first;
  }

  private boolean isTitle(Line line) {
    if (line.isLone()) {
      return line.kind(0) != Kind.FIGURE && !Phrase.NOTE.isIn(line.text(0));
    }
    return line.isSetting()
        || (line.size() * 2 <= records.usual().length
            && line.cells().allMatch(cell -> line.kind(cell) == Kind.TEXT));
  }
}
