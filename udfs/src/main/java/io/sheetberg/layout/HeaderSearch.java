package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the first table in some lines starts. It looks for the first line that is about as
 * wide as those after it, then goes down while lines contrast with the records, and up while lines
 * group or continue the labels below them.
 */
final class HeaderSearch {
  private static final int SAMPLE = 40;
  private static final int MAX_LEVELS = 12;
  private static final int MAX_LABEL = 80;
  private static final double WIDE = 0.6;

  private final List<Line> lines;
  private final Merges merges;
  private final LayoutHints hints;

  /**
   * Where a table starts, as indexes of lines.
   *
   * @param top the first header line; the same as {@code body} if there is none
   * @param body the first line after the header
   */
  record Start(int top, int body) {}

  HeaderSearch(List<Line> lines, Merges merges, LayoutHints hints) {
    this.lines = lines;
    this.merges = merges;
    this.hints = hints;
  }

  @Nullable Start find() {
    int expected = expected(2);
    if (expected >= 0) {
      return around(expected, records(expected + 1));
    }
    int list = listStart();
    for (int at = 0; at < lines.size(); at++) {
      if (at == list) {
        return new Start(at, lines.get(at).kind(0) == Kind.TEXT ? at + 1 : at);
      }
      if (isWide(at)) {
        return from(at);
      }
    }
    int only = expected(1);
    return only < 0 ? null : new Start(only, only + 1);
  }

  /** The first line with the most headers that the contract expects, or -1. */
  private int expected(int least) {
    int best = -1;
    long most = least - 1;
    for (int at = 0; at < Math.min(lines.size(), 5 * SAMPLE); at++) {
      Line line = lines.get(at);
      long found =
          IntStream.range(0, line.size())
              .mapToObj(line::text)
              .filter(hints.expectedHeader())
              .distinct()
              .count();
      if (found > most) {
        most = found;
        best = at;
      }
    }
    return best;
  }

  /** Where a list of one column starts: the longest unbroken run of short lone cells; or -1. */
  private int listStart() {
    List<Line> first = lines.subList(0, Math.min(lines.size(), 5 * SAMPLE));
    if (first.stream().filter(line -> !line.isLone()).count() * 10 > first.size()) {
      return -1;
    }
    int start = 0;
    while (start + 1 < Math.min(first.size(), 8) && isOverList(first, start)) {
      start++;
    }
    List<Line> list = first.subList(start, first.size());
    long entries =
        list.stream()
            .filter(line -> line.isLone() && line.column(0) == list.get(0).column(0))
            .filter(line -> !isProse(line.text(0)))
            .count();
    long gaps = list.stream().skip(1).filter(line -> line.gap() > 0).count();
    return entries >= 0.8 * list.size() && gaps * 4 < list.size() ? start : -1;
  }

  /** Whether a line is a title: a gap follows it soon, or the values start below the next. */
  private static boolean isOverList(List<Line> first, int at) {
    for (int next = at + 1; next < Math.min(first.size() - 1, 5); next++) {
      Line line = first.get(next);
      if (line.kind(0) != Kind.TEXT) {
        return next > at + 1 && first.get(next + 1).kind(0) != Kind.TEXT;
      }
      if (line.gap() > 0 && (next == 1 || first.size() > 3 * next) || line.isBold()) {
        return true;
      }
    }
    return false;
  }

  static boolean isProse(String text) {
    return text.length() > MAX_LABEL
        || text.contains(": ")
        || (text.endsWith(".") && text.chars().filter(character -> character == ' ').count() > 3);
  }

  private boolean isWide(int at) {
    Line line = lines.get(at);
    if (line.isLone() || isSetting(line)) {
      return false;
    }
    int[] sizes = sample(at).stream().mapToInt(Line::size).sorted().toArray();
    return line.size() >= WIDE * sizes[sizes.length * 3 / 4];
  }

  /** "Printed on:" and its value, unless the whole line is written that way. */
  private static boolean isSetting(Line line) {
    long labels = IntStream.range(0, line.size()).filter(c -> line.text(c).endsWith(":")).count();
    return (labels > 0 && labels < line.size() && labels * 3 >= line.size())
        || Phrases.NOTE.isIn(line.text(0)) && line.size() == 2 && line.text(1).length() > 20;
  }

  /** The next lines of several cells, up to a gap that ends what is plainly a table. */
  private List<Line> sample(int from) {
    List<Line> sample = new ArrayList<>();
    int valued = 0;
    for (int at = from; at < Math.min(lines.size(), from + 3 * SAMPLE); at++) {
      Line line = lines.get(at);
      if (sample.size() == SAMPLE || (line.gap() > 0 && valued >= 2 && !hasValues(line))) {
        break;
      }
      if (!line.isLone()) {
        sample.add(line);
        valued += hasValues(line) && !isSetting(line) && line.count(Kind.FIGURE) > 0 ? 1 : 0;
      }
    }
    return sample;
  }

  private static boolean hasValues(Line line) {
    return line.count(Kind.FIGURE) + line.count(Kind.DATE) > 0;
  }

  /** What the records look like. The first lines may be more header, so they count for less. */
  Profile records(int from) {
    List<Line> sample = sample(from);
    int words = 0;
    while (words < Math.min(sample.size(), MAX_LEVELS) && !hasValues(sample.get(words))) {
      words++;
    }
    List<Line> rest = sample.subList(words, sample.size());
    boolean valued = rest.stream().filter(HeaderSearch::hasValues).count() * 2 > rest.size();
    return new Profile(valued ? rest : sample);
  }

  private Start from(int anchor) {
    Line line = lines.get(anchor);
    Profile records = records(anchor + 1);
    if (isHeading(anchor, records)) {
      return around(anchor, records);
    }
    // The anchor is a record. A narrow header may stand above it, past some section labels.
    for (int above = anchor - 1; above >= Math.max(0, anchor - 4); above--) {
      Line candidate = lines.get(above);
      Contrast contrast = Contrast.of(candidate, records.lines() > 0 ? records : records(anchor));
      boolean beyondStub = candidate.lastColumn() > line.column(0);
      if (beyondStub && contrast.isHeading() && !isSetting(candidate)) {
        boolean names = !candidate.isLone() || line.size() == 2;
        return names ? new Start(top(above, records), above + 1) : new Start(anchor, anchor);
      }
    }
    return new Start(anchor, anchor);
  }

  private boolean isHeading(int at, Profile records) {
    Line line = lines.get(at);
    Contrast contrast = Contrast.of(line, records);
    if (contrast.isHeading()) {
      return true;
    }
    if (contrast.values() == 0) {
      return line.count(Kind.TEXT) * 2 >= line.size()
          && !recurs(at)
          && !isUnderHeading(at, records);
    }
    // Numbers as labels, such as ages or sizes: the stub or the style has to give them away.
    boolean first = at == 0 || lines.get(at - 1).isLone();
    boolean labelsStub = line.kind(0) == Kind.TEXT && records.isValued(line.column(0));
    boolean blankCorner = records.stub() < line.column(0) && isRising(line);
    boolean bold = line.isBold() && !records.isBold() && isRising(line);
    return first && Wording.of(line.label()) == Wording.NONE && (labelsStub || blankCorner || bold);
  }

  private boolean isUnderHeading(int at, Profile records) {
    return records.valuedColumns() > 0
        && at > 0
        && !lines.get(at - 1).isLone()
        && Contrast.of(lines.get(at - 1), records).labels() > 1;
  }

  private static boolean isRising(Line line) {
    double last = Double.NEGATIVE_INFINITY;
    for (int cell = 0; cell < line.size(); cell++) {
      if (line.kind(cell) == Kind.FIGURE) {
        if (line.figure(cell) <= last) {
          return false;
        }
        last = line.figure(cell);
      }
    }
    return true;
  }

  /** Whether a line of words is one of the records: an address, or a value that comes again. */
  private boolean recurs(int at) {
    Line line = lines.get(at);
    if (line.isBold()) {
      return false;
    }
    Header header = new Header(List.of(line), merges);
    List<Line> rest = sample(at + 1).stream().filter(next -> !header.isRepeatedBy(next)).toList();
    return IntStream.range(0, line.size()).anyMatch(c -> line.text(c).matches("\\S+@\\S+\\.\\S+"))
        || rest.stream()
                .filter(
                    next -> IntStream.range(0, next.size()).anyMatch(c -> header.holds(next, c)))
                .count()
            >= 2;
  }

  private Start around(int anchor, Profile records) {
    int bottom = anchor;
    while (bottom + 1 < lines.size()
        && bottom - anchor < MAX_LEVELS
        && continuesBelow(anchor, bottom + 1, records)) {
      bottom++;
    }
    // Of two whole rows of labels, the upper is a preamble if the lower needs no help.
    int main = anchor;
    for (int at = anchor + 1; at <= bottom; at++) {
      main = supersedes(lines.get(at), lines.get(at - 1), records) ? at : main;
    }
    return new Start(main == anchor ? top(anchor, records) : main, bottom + 1);
  }

  private boolean continuesBelow(int anchor, int at, Profile records) {
    Line line = lines.get(at);
    Line above = lines.get(at - 1);
    if (line.gap() > 1 || Phrases.NOTE.isIn(line.text(0)) && line.isLone()) {
      return false;
    }
    if (merges.startingIn(above.number()).stream().anyMatch(r -> r.lastRow() >= line.number())
        && Contrast.of(line, records).values() == 0
        && line.column(0) > above.column(0)) {
      return true;
    }
    if (line.isLone()) {
      return loneContinues(at, records);
    }
    Contrast contrast = Contrast.of(line, records);
    if (!contrast.isHeading() || (contrast.values() > 0 && contrast.labels() < 3)) {
      return contrast.values() == 0 && splitsGroups(line, above) && line.gap() == 0;
    }
    // A record can have words where numbers belong, but then it has its keys, under a whole header.
    boolean keyed = records.keys().length > 0 && Profile.missing(line, records.keys()) == 0;
    return !keyed
        || contrast.labels() == records.valuedColumns()
            && contrast.labels() > 1
            && !allSame(line, records)
        || !isWhole(lines.get(anchor), records)
        || (line.isBold() && !records.isBold());
  }

  private static boolean allSame(Line line, Profile records) {
    return IntStream.range(0, line.size())
            .filter(cell -> records.isValued(line.column(cell)))
            .mapToObj(line::text)
            .distinct()
            .count()
        == 1;
  }

  /** Whether a line of words names the columns under the merged cells of the line above. */
  private boolean splitsGroups(Line line, Line above) {
    return IntStream.range(0, above.size())
        .mapToObj(cell -> merges.around(above, cell))
        .anyMatch(
            range ->
                range.lastColumn() > range.firstColumn()
                    && line.has(range.firstColumn())
                    && line.has(range.lastColumn())
                    && !line.has(above.column(0)));
  }

  /** A lone cell is a section's label, unless it ends one column's label or more header follows. */
  private boolean loneContinues(int at, Profile records) {
    Line line = lines.get(at);
    if (line.gap() > 0 || line.kind(0) == Kind.FIGURE || at + 1 == lines.size()) {
      return false;
    }
    Line next = lines.get(at + 1);
    if (next.gap() == 0 && !next.isLone() && Contrast.of(next, records).labels() > 1) {
      return Contrast.of(next, records).values() == 0;
    }
    int column = line.column(0);
    boolean repeats =
        lines.subList(at + 1, Math.min(lines.size(), at + 5 * SAMPLE)).stream()
            .anyMatch(later -> later.isLone() && later.column(0) == column);
    return column > records.stub() && records.isValued(column) && !repeats;
  }

  private static boolean isWhole(Line line, Profile records) {
    return Profile.missing(line, records.usual()) == 0 && !Header.hasRepeats(line);
  }

  private static boolean supersedes(Line line, Line above, Profile records) {
    double length =
        IntStream.range(0, line.size()).map(cell -> line.text(cell).length()).average().orElse(0);
    return isWhole(line, records) && (line.gap() > 0 || (isWhole(above, records) && length > 25));
  }

  private int top(int main, Profile records) {
    int top = main;
    while (top > 0 && main - top < MAX_LEVELS && isLevel(top - 1, main, records)) {
      top--;
    }
    return top;
  }

  /** Whether a line groups or begins the labels below it, rather than being a title. */
  private boolean isLevel(int at, int main, Profile records) {
    Line line = lines.get(at);
    Line below = lines.get(at + 1);
    Line labels = lines.get(main);
    int stub = records.stub() > 0 ? Math.min(records.stub(), labels.column(0)) : labels.column(0);
    boolean deep = merges.around(line, 0).lastRow() >= below.number();
    if (deep && line.size() > 1) {
      return true;
    }
    if (below.gap() > (Header.hasRepeats(below) ? 1 : 0) || isSetting(line) || !isLabels(line)) {
      return false;
    }
    int[] beyond = IntStream.range(0, line.size()).filter(c -> line.column(c) > stub).toArray();
    if (beyond.length == 0) {
      return deep && !merges.isWide(line, 0);
    }
    if (line.column(beyond[0]) > Math.max(labels.lastColumn(), below.lastColumn()) + 1) {
      return false;
    }
    if (beyond.length > 1) {
      return !isWhole(below, records) || beyond.length == line.size() || isGrouping(line, below);
    }
    return isLoneLevel(line, beyond[0], below, records);
  }

  private boolean isGrouping(Line line, Line below) {
    return line.isBold() == below.isBold() && line.count(Kind.DATE) == 0
        || IntStream.range(1, line.size()).anyMatch(cell -> merges.isWide(line, cell));
  }

  /** One label beyond the stub: a group's name, but not a unit in the corner or a setting. */
  private boolean isLoneLevel(Line line, int cell, Line below, Profile records) {
    int column = line.column(cell);
    if (!below.has(column) && records.isUsed(column) && column > below.column(0)) {
      return true;
    }
    boolean last = merges.around(line, cell).firstColumn() >= below.lastColumn();
    if (last || Phrases.TABLE_NUMBER.isIn(line.text(0))) {
      return false;
    }
    boolean cornerAbove = line.isLone() || !below.has(line.column(0));
    return merges.isWide(line, cell)
        ? cornerAbove || line.isBold()
        : cornerAbove && records.isValued(column);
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
