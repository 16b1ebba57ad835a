package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.layout.HeaderSearch.Start;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Grows a header from one of its lines: down while lines contrast with the records, and then up
 * through its {@link UpperLevels}.
 */
final class Levels {
  static final int MAX = 12;
  static final int MAX_GAP = 4;

  private static final int REACH = 200;

  private final List<Line> lines;
  private final Merges merges;
  private final Profile records;
  private final UpperLevels upper;

  /** {@code wanted} is how many levels a contract names. */
  Levels(List<Line> lines, Merges merges, Profile records, int wanted) {
    this.lines = lines;
    this.merges = merges;
    this.records = records;
    upper = new UpperLevels(lines, merges, records, wanted);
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
    return start(main == anchor ? upper.top(anchor) : main, body);
  }

  Start endingAt(int last) {
    return start(upper.top(last), last + 1);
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
      return (records.isDated(records.stub()) && UpperLevels.isLabels(line))
          || contrast.values() == 0;
    }
    if (!contrast.isHeading()
        || !contrast.firm()
        || (contrast.values() > 0 && contrast.labels() < 3)
        || isRecordOfWords(anchor, at)
        || isRecordOfNumbers(anchor, at)) {
      return false;
    }
    // A record can have words where numbers belong, but then it has its keys, under a whole header.
    return !records.isLikeRecord(line)
        || !records.isWholeHeader(lines.get(anchor))
        || namesValues(line, contrast)
        || (contrast.labels() > 1 && contrast.values() == 0 && isAttributeOfSeries(at));
  }

  private boolean isRecordOfNumbers(int anchor, int at) {
    Line line = lines.get(at);
    return isUnderStub(anchor, at)
        ? Numbering.isByChance(line, records)
        : Numbering.isRoundByChance(line, records);
  }

  private boolean isUnderStub(int anchor, int at) {
    return lines.subList(anchor, at).stream().anyMatch(higher -> higher.has(records.stub()));
  }

  /** Whether a line has stand-ins under a named stub, or texts that the records have too. */
  private boolean isRecordOfWords(int anchor, int at) {
    Line line = lines.get(at);
    if (Contrast.hasStandIns(line, records)
        && !isAttributeOfSeries(at)
        && isUnderStub(anchor, at)) {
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
        && Phrases.YEAR.isIn(lines.get(at + 1).text(0))
        && lines.get(at + 1).isCodedLike(lines.get(at + 2));
  }

  private boolean isHeadingNext(int at) {
    if (at + 1 == lines.size() || lines.get(at + 1).gap() > MAX_GAP) {
      return false;
    }
    Line next = lines.get(at + 1);
    Contrast contrast = Contrast.of(next, records);
    boolean repeated = at > 0 && new Header(List.of(lines.get(at - 1)), merges).isRepeatedBy(next);
    return !next.isLone()
        && contrast.labels() > 1
        && contrast.values() == 0
        && !repeated
        && !Numbering.isRoundByChance(next, records);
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
        && (above.stream().noneMatch(higher -> higher.has(line.lastColumn()))
            || (line.column(0) == records.stub() && !isUnderStub(anchor, at)));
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

  /** Of two rows of labels, the upper is a preamble if the lower needs no help. */
  private boolean supersedes(Line line, Line above) {
    double length = line.texts().mapToInt(String::length).average().orElse(0);
    return records.isWholeHeader(line)
        && (line.gap() > 0 || above.isLone() || (records.isWholeHeader(above) && length > 25));
  }
}
