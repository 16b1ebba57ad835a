package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.layout.HeaderSearch.Start;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Grows a header from one of its lines: down while lines contrast with the records, and up while
 * they group or begin the labels below them.
 */
final class Levels {
  static final int MAX = 12;

  private static final int MAX_GAP = 4;
  private static final int REACH = 200;
  static final int MAX_LABEL = 80;

  private final List<Line> lines;
  private final Merges merges;
  private final Profile records;
  private final int wanted;

  /** {@code wanted} is how many levels a contract names. */
  Levels(List<Line> lines, Merges merges, Profile records, int wanted) {
    this.wanted = wanted;
    this.lines = lines;
    this.merges = merges;
    this.records = records;
  }

  Start around(int anchor) {
    int body = anchor + 1;
    while (body < lines.size() && body - anchor <= MAX && continues(anchor, body)) {
      body++;
    }
    List<Line> block = lines.subList(anchor, body);
    // A time series may describe its columns row by row: unit, source, code and so on.
    if (records.isValued(records.stub())
        && block.stream().skip(1).filter(this::isAttribute).count() > 3) {
      return new Start(List.of(lines.get(anchor)), body);
    }
    int main = anchor;
    for (int at = anchor + 1; at < body; at++) {
      main = supersedes(lines.get(at), lines.get(at - 1)) ? at : main;
    }
    return start(main == anchor ? top(anchor) : main, body);
  }

  Start endingAt(int last) {
    return start(top(last), last + 1);
  }

  private Start start(int top, int body) {
    return new Start(
        lines.subList(top, body).stream().filter(line -> !line.isRule()).toList(), body);
  }

  private boolean continues(int anchor, int at) {
    Line line = lines.get(at);
    Line above = lines.get(at - 1);
    if (line.gap() > MAX_GAP || (line.isLone() && Phrases.NOTE.isIn(line.text(0)))) {
      return false;
    }
    if (line.isRule()) {
      return isHeadingNext(at);
    }
    Contrast contrast = Contrast.of(line, records);
    if (contrast.values() == 0
        && line.gap() == 0
        && (isUnderMerge(line, above) || fillsCorner(line, anchor, at))) {
      return true;
    }
    if (line.isLone()) {
      return isHeadingNext(at) || endsLabel(at);
    }
    if (isAttribute(line)
        && records.isValued(records.stub())
        && (isAttribute(above) || isHeadingNext(at))) {
      return (records.isDated(records.stub()) && isLabels(line)) || contrast.values() == 0;
    }
    if (!contrast.isHeading()
        || !contrast.firm()
        || (contrast.values() > 0 && contrast.labels() < 3)
        || isRecordOfWords(anchor, at)) {
      return false;
    }
    // A record can have words where numbers belong, but then it has its keys, under a whole header.
    return !records.isKeyed(line)
        || !isWhole(lines.get(anchor))
        || (line.isBold() && !records.isBold())
        || namesValues(line, contrast)
        || (contrast.labels() > 1 && contrast.values() == 0 && isAttributeOfSeries(at));
  }

  /** Whether a line has stand-ins under a named stub, or texts that the records have too. */
  private boolean isRecordOfWords(int anchor, int at) {
    Line line = lines.get(at);
    if (Contrast.hasStandIns(line, records)
        && !isAttributeOfSeries(at)
        && lines.subList(anchor, at).stream().anyMatch(upper -> upper.has(records.stub()))) {
      return true;
    }
    List<Line> later =
        lines.subList(at + 1, Math.min(lines.size(), at + HeaderSearch.SAMPLE)).stream()
            .filter(next -> next.hasValues() && Contrast.of(next, records).labels() == 0)
            .toList();
    return IntStream.range(0, line.size())
            .filter(cell -> line.kind(cell) == Kind.TEXT)
            .filter(cell -> later.stream().anyMatch(next -> next.holdsSame(line, cell)))
            .count()
        > 1;
  }

  /** Whether a line has units over most columns of values, or different words over all. */
  private boolean namesValues(Line line, Contrast contrast) {
    List<String> labels =
        IntStream.range(0, line.size())
            .filter(cell -> records.isValued(line.column(cell)))
            .mapToObj(line::text)
            .distinct()
            .toList();
    boolean units = labels.stream().allMatch(Phrases::isUnit);
    return contrast.labels() > 1
        && (units
            ? contrast.labels() * 3 >= records.valuedColumns() * 2
            : contrast.labels() == records.valuedColumns() && labels.size() > 1);
  }

  private boolean isAttribute(Line line) {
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
        && lines.get(at + 1).isCodedLike(lines.get(at + 2));
  }

  private boolean isHeadingNext(int at) {
    if (at + 1 == lines.size() || lines.get(at + 1).gap() > MAX_GAP) {
      return false;
    }
    Line next = lines.get(at + 1);
    Contrast contrast = Contrast.of(next, records);
    boolean repeated = at > 0 && new Header(List.of(lines.get(at - 1)), merges).isRepeatedBy(next);
    return !next.isLone() && contrast.labels() > 1 && contrast.values() == 0 && !repeated;
  }

  /** Whether a line lies within a deep merge of the line above, or splits a wide one. */
  private boolean isUnderMerge(Line line, Line above) {
    return !line.has(above.column(0))
        && IntStream.range(0, above.size())
            .mapToObj(cell -> merges.around(above, cell))
            .anyMatch(
                range ->
                    range.lastRow() >= line.number()
                        || (range.lastColumn() > range.firstColumn()
                            && line.has(range.firstColumn())
                            && line.has(range.lastColumn())));
  }

  /** Whether a line names the columns of keys that the lines above left blank. */
  private boolean fillsCorner(Line line, int anchor, int at) {
    List<Line> above = lines.subList(anchor, at);
    return line.count(Kind.TEXT) == line.size()
        && records.valuedColumns() > 0
        && line.size() * 2 <= records.usual().length + 1
        && (!line.isLone() || (records.isValued(line.column(0)) && isOnlyLone(at)))
        && records.isUsed(line.lastColumn())
        && above.stream().noneMatch(upper -> upper.has(line.lastColumn()));
  }

  /** A lone cell over values ends that column's label, unless such cells divide the table. */
  private boolean endsLabel(int at) {
    Line line = lines.get(at);
    int column = line.column(0);
    return line.gap() == 0
        && line.kind(0) == Kind.TEXT
        && column > records.stub()
        && records.isValued(column)
        && isOnlyLone(at);
  }

  /** Whether no lone cell in the same column stands among the next records. */
  private boolean isOnlyLone(int at) {
    int column = lines.get(at).column(0);
    return at + 1 < lines.size()
        && IntStream.range(at + 1, Math.min(lines.size() - 1, at + REACH))
            .noneMatch(
                later ->
                    lines.get(later).isLone()
                        && lines.get(later).column(0) == column
                        && !lines.get(later + 1).isLone());
  }

  private boolean isWhole(Line line) {
    return Profile.missing(line, records.usual()) == 0 && !line.hasRepeats();
  }

  /** Of two rows of labels, the upper is a preamble if the lower needs no help. */
  private boolean supersedes(Line line, Line above) {
    double length = line.texts().mapToInt(String::length).average().orElse(0);
    return isWhole(line) && (line.gap() > 0 || above.isLone() || (isWhole(above) && length > 25));
  }

  private int top(int main) {
    int top = main;
    for (int at = main - 1; at >= Math.max(0, main - MAX); at--) {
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
        || !(adjacent || (lines.get(at + 1).gap() <= MAX_GAP && completes(line, beyond, header)))) {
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
    return !isWhole(below) || beyond.length == line.size() || isStyledAs(line, below);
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
  private static boolean isLabels(Line line) {
    return IntStream.range(0, line.size())
        .allMatch(
            cell ->
                line.kind(cell) == Kind.FIGURE
                    ? line.figure(cell) == Math.rint(line.figure(cell))
                    : line.text(cell).length() <= (line.size() > 2 ? 4 : 1) * MAX_LABEL);
  }
}
