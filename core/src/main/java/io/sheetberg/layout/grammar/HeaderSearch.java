package io.sheetberg.layout.grammar;

import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Contrast;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.Merges;
import io.sheetberg.layout.features.Numbering;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the first table in some lines starts: at the first line that is about as wide as
 * those after it. That line is part of the header if it contrasts with the records.
 */
public final class HeaderSearch {
  static final int SAMPLE = 40;
  private static final int REACH = 200;
  private static final int MAX_FILTERS = 8;
  private static final double WIDE = 0.6;

  private final List<Line> lines;
  private final Merges merges;
  private final LayoutHints hints;
  private final Map<Integer, RecordProfile> profiles = new HashMap<>();

  /**
   * Where a table starts.
   *
   * @param header empty if there is none
   * @param body the index of the first line after the header
   */
  public record Start(List<Line> header, int body) {}

  public HeaderSearch(List<Line> lines, Merges merges, LayoutHints hints) {
    this.lines = lines;
    this.merges = merges;
    this.hints = hints;
  }

  public @Nullable Start find() {
    int expected = expected(2);
    if (expected >= 0) {
      return around(expected, records(expected + 1));
    }
    int list = listStart();
    if (list >= 0) {
      return lines.get(list).kind(0) == Kind.TEXT && !isEntry(list)
          ? headedBy(list)
          : new Start(List.of(), list);
    }
    for (int at = 0; at < lines.size(); at++) {
      Start start = isWide(at) ? from(at) : null;
      if (start != null && !(start.header().isEmpty() && areFilters(at))) {
        return start;
      }
    }
    int only = expected(1);
    return only < 0 ? null : headedBy(only);
  }

  /** Whether a few pairs of a name and a value stand over a wider table, as a pivot table's do. */
  private boolean areFilters(int from) {
    List<Line> pairs = sample(from);
    if (pairs.size() > MAX_FILTERS
        || !pairs.stream().allMatch(line -> line.size() == 2 && line.kind(0) == Kind.TEXT)) {
      return false;
    }
    List<Line> below = sample(lines.indexOf(pairs.get(pairs.size() - 1)) + 1);
    return below.stream().limit(3).anyMatch(line -> line.size() > 3);
  }

  private Start headedBy(int at) {
    return new Start(List.of(lines.get(at)), at + 1);
  }

  /** Grows a header down and up from one of its lines. */
  private Start around(int anchor, RecordProfile records) {
    HeaderBottom bottom = new HeaderBottom(lines, merges, records);
    int body = bottom.below(anchor);
    // A time series may describe its columns row by row: unit, source, code and so on.
    if (records.isValued(records.stub())
        && lines.subList(anchor + 1, body).stream().filter(bottom::isAttribute).count() > 3) {
      return new Start(List.of(lines.get(anchor)), body);
    }
    for (int at = body - 1; at > anchor; at--) {
      if (supersedes(lines.get(at), lines.get(at - 1), records)) {
        return start(at, body);
      }
    }
    return start(top(records).above(anchor, body), body);
  }

  /** Of two rows of labels, the upper is a preamble if the lower needs no help. */
  private static boolean supersedes(Line line, Line above, RecordProfile records) {
    double length = line.texts().mapToInt(String::length).average().orElse(0);
    boolean titleAndDate =
        above.size() == 2
            && line.size() > 2
            && above.kind(0) == Kind.TEXT
            && above.kind(1) == Kind.DATE
            && above.column(1) == line.column(1);
    return records.isWholeHeader(line)
        && !Numbering.countsColumns(line)
        && (line.gap() > 0
            || above.isLone()
            || titleAndDate
            || (records.isWholeHeader(above) && length > 25));
  }

  private HeaderTop top(RecordProfile records) {
    return new HeaderTop(lines, merges, records, hints.levels());
  }

  private Start start(int top, int body) {
    return new Start(
        lines.subList(top, body).stream().filter(line -> !line.isRule()).toList(), body);
  }

  /** The first line with the most headers that the contract expects, or -1. */
  private int expected(int least) {
    int best = -1;
    long most = least - 1L;
    for (int at = 0; at < Math.min(lines.size(), REACH); at++) {
      // Matching is costly, and once the header is found few lines have the words to beat it.
      Line line = lines.get(at);
      List<String> words =
          line.cells()
              .filter(cell -> line.row().type(cell) != CellType.NUMBER)
              .mapToObj(line::text)
              .toList();
      long found =
          words.size() > most
              ? words.stream().filter(hints.expectedHeader()).distinct().count()
              : 0;
      if (found > most) {
        most = found;
        best = at;
      }
    }
    return best;
  }

  /** Where a list of one column starts: an unbroken run of short lone cells; or -1. */
  private int listStart() {
    List<Line> first = lines.subList(0, Math.min(lines.size(), REACH));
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
            .filter(line -> !Phrase.isProse(line.text(0)))
            .count();
    long gaps = list.stream().skip(1).filter(line -> line.gap() > 0).count();
    boolean startsAtTop =
        (list.size() > SAMPLE || !list.get(0).text(0).contains(" "))
            && start == 0
            && gaps == 0
            && list.stream().allMatch(Line::isLone);
    return startsAtTop || (entries >= 0.8 * list.size() && gaps * 4 < list.size()) ? start : -1;
  }

  /** Whether a line is a title: a gap follows it soon, or the values start below the next. */
  private static boolean isOverList(List<Line> first, int at) {
    for (int next = at + 1; next < Math.min(first.size() - 1, 5); next++) {
      Line line = first.get(next);
      if (line.kind(0) != Kind.TEXT) {
        return next > at + 1 && first.get(next + 1).kind(0) != Kind.TEXT;
      }
      if ((line.gap() > 0 && (next == 1 || first.size() > 3 * next))
          || (line.isBold() && !first.get(next + 1).isBold())) {
        return true;
      }
    }
    return false;
  }

  private boolean isWide(int at) {
    Line line = lines.get(at);
    if (line.isLone()
        || line.isSetting()
        || line.isRule()
        || (line.isVoid() && !line.hasValues())) {
      return false;
    }
    List<Line> sample = sample(at);
    int[] sizes = sample.stream().mapToInt(Line::size).sorted().toArray();
    boolean beside =
        sample.size() > 2
            && sample.stream().skip(1).allMatch(next -> next.lastColumn() < line.column(0));
    return !beside && line.size() >= WIDE * sizes[sizes.length * 3 / 4];
  }

  /** The next lines of several cells, up to a gap that ends what is plainly a table. */
  private List<Line> sample(int from) {
    List<Line> sample = new ArrayList<>();
    int valued = 0;
    for (int at = from; at < Math.min(lines.size(), from + 3 * SAMPLE); at++) {
      Line line = lines.get(at);
      if (sample.size() == SAMPLE || (line.gap() > 0 && valued >= 2 && !line.hasValues())) {
        break;
      }
      if (!line.isLone() && !line.isRule()) {
        sample.add(line);
        valued += line.count(Kind.FIGURE) > 0 && !line.isSetting() && !line.hasOnlyYears() ? 1 : 0;
      }
    }
    return sample;
  }

  /** What the records look like. Lines of words before the first value may be more header. */
  public RecordProfile records(int from) {
    return profiles.computeIfAbsent(from, this::profile);
  }

  private RecordProfile profile(int from) {
    List<Line> sample = sample(from);
    int words = 0;
    while (words < Math.min(sample.size(), StackedHeader.MAX) && !sample.get(words).hasValues()) {
      words++;
    }
    List<Line> rest = sample.subList(words, sample.size());
    boolean valued = rest.stream().filter(Line::hasValues).count() * 2 > rest.size();
    return new RecordProfile(valued ? rest : sample);
  }

  private Start from(int anchor) {
    RecordProfile following = records(anchor + 1);
    if (isHeading(anchor, following)) {
      return around(anchor, following);
    }
    // The anchor is a record. A narrow header may stand above it, past some section labels.
    Line line = lines.get(anchor);
    RecordProfile records = records(anchor);
    for (int above = anchor - 1; above >= Math.max(0, anchor - 4); above--) {
      Line candidate = lines.get(above);
      if (candidate.lastColumn() > line.column(0)
          && Contrast.of(candidate, records).isHeading()
          && !candidate.isSetting()
          && (!candidate.isLone() || line.size() == 2)) {
        return start(top(records).above(above, above + 1), above + 1);
      }
    }
    return new Start(List.of(), anchor);
  }

  private boolean isHeading(int at, RecordProfile records) {
    Line line = lines.get(at);
    Contrast contrast = Contrast.of(line, records);
    if (contrast.isHeading() || line.isTypedAsHeader()) {
      return true;
    }
    if (contrast.values() == 0) {
      boolean words = line.count(Kind.TEXT) * 2 >= line.size() || line.hasOnlyYears();
      return words && !recurs(at) && !isUnderHeading(at, records);
    }
    // Numbers as labels, such as ages or sizes: the stub or the style has to give them away.
    boolean first = at == 0 || lines.get(at - 1).isLone() || line.gap() > 0;
    boolean labelsStub = line.kind(0) == Kind.TEXT && records.isValued(line.column(0));
    boolean marked =
        isWholeOverFractions(line, records)
            || records.stub() < line.column(0)
            || (line.isBold() && !records.isBold());
    return first && line.wording() == Wording.NONE && (labelsStub || (marked && isRising(line)));
  }

  private static boolean isWholeOverFractions(Line line, RecordProfile records) {
    return line.count(Kind.FIGURE) > 2
        && line.cells(Kind.FIGURE)
            .allMatch(
                cell -> line.figure(cell) % 1 == 0 && records.holdsFractions(line.column(cell)));
  }

  private boolean isUnderHeading(int at, RecordProfile records) {
    return at > 0 && Contrast.of(lines.get(at - 1), records).labels() > 1;
  }

  private static boolean isRising(Line line) {
    double[] figures = line.figures();
    return IntStream.range(1, figures.length).allMatch(next -> figures[next] > figures[next - 1]);
  }

  /** Whether a line of words is one of the records: an address, or a value that comes again. */
  private boolean recurs(int at) {
    Line line = lines.get(at);
    if (line.isBold()) {
      return false;
    }
    StackedHeader header = new StackedHeader(List.of(line), merges);
    long again =
        sample(at + 1).stream()
            .filter(next -> !header.isRepeatedBy(next))
            .filter(next -> next.cells().anyMatch(cell -> header.holds(next, cell)))
            .count();
    return again >= 2 || isEntry(at);
  }

  /** Whether a line has an address, or starts with a code of the form of the next two. */
  private boolean isEntry(int at) {
    Line line = lines.get(at);
    return line.holdsText(Phrase.ADDRESS::isIn)
        || (at + 2 < lines.size()
            && line.kind(0) == Kind.TEXT
            && lines.subList(at + 1, at + 3).stream().allMatch(line::isCodedLike));
  }
}
