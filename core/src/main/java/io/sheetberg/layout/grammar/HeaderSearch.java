package io.sheetberg.layout.grammar;

import com.google.common.collect.Iterables;
import io.sheetberg.layout.LayoutHints;
import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.features.Contrast;
import io.sheetberg.layout.features.Evidence;
import io.sheetberg.layout.features.Items;
import io.sheetberg.layout.features.Line;
import io.sheetberg.layout.features.RecordProfile;
import io.sheetberg.layout.features.StackedHeader;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.layout.words.Wording;
import io.sheetberg.workbook.CellType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the first table in some lines starts: at the first line that is about as wide as
 * those after it. That line is part of the header if it contrasts with the records.
 */
public record HeaderSearch(List<Line> lines, LayoutHints hints) {
  static final int SAMPLE = 40;
  static final int REACH = 200;
  private static final int MAX_FILTERS = 8;
  private static final double WIDE = 0.6;

  /** A header, which may be empty, and the index of the first line after it. */
  public record Start(List<Line> header, int body) {}

  public @Nullable Start find() {
    List<Integer> given = hints.headerRows();
    if (!given.isEmpty()) {
      int body = Items.count(lines, line -> line.number() <= Items.last(given));
      return new Start(Items.filter(lines, line -> given.contains(line.number())), body);
    }
    int expected = tableAbove(expected(2));
    int list = expected < 0 ? listStart() : -1;
    if (expected >= 0) {
      return around(expected, records(expected + 1));
    } else if (list >= 0) {
      return start(list, lines.get(list).isText(0) && !isEntry(list) ? list + 1 : list);
    }
    for (int at = 0; at < lines.size(); at++) {
      Start start = isWide(at) ? from(at) : null;
      if (start != null && !(start.header().isEmpty() && areFilters(at))) {
        return start;
      }
    }
    int only = expected(1);
    return only < 0 ? null : start(only, only + 1);
  }

  /** The header of a whole table that stands apart above the expected one; else the latter. */
  private int tableAbove(int expected) {
    Predicate<Line> record = line -> line.size() >= 3 && line.hasValues() && line.gap == 0;
    for (int at = 0; at + 3 < expected; at++) {
      Line line = lines.get(at);
      if (line.size() >= 3
          && !line.hasValues()
          && Items.all(lines.subList(at + 1, at + 4), record)
          && Items.any(lines.subList(at + 4, expected + 1), next -> next.gap > 0)
          && line.texts().filter(hints.expectedHeader()).count() * 2 <= line.size()) {
        return at;
      }
    }
    return expected;
  }

  /** Whether a few pairs of a name and a value stand over a wider table, as a pivot table's do. */
  private boolean areFilters(int from) {
    List<Line> pairs = sample(from);
    List<Line> after = Items.between(sample(lines.indexOf(Items.last(pairs)) + 1), 0, 3);
    boolean named = Items.all(pairs, line -> line.size() == 2 && line.isText(0));
    return named && pairs.size() <= MAX_FILTERS && Items.any(after, line -> line.size() > 3);
  }

  /** Grows a header down and up from one of its lines. */
  private Start around(int anchor, RecordProfile records) {
    HeaderLevels levels = new HeaderLevels(lines, records, hints.levels());
    int body = levels.below(anchor);
    int attributes = Items.count(lines.subList(anchor + 1, body), levels::isAttribute);
    // A time series may describe its columns row by row: unit, source, code and so on.
    if (records.isValued(records.stub) && attributes > 3) {
      return new Start(List.of(lines.get(anchor)), body);
    }
    for (int at = body - 1; at > anchor; at--) {
      if (supersedes(lines.get(at), lines.get(at - 1), records)) {
        return start(at, body);
      }
    }
    return start(levels.above(anchor, body), body);
  }

  /** Of two rows of labels, the upper is a preamble if the lower needs no help. */
  private static boolean supersedes(Line line, Line above, RecordProfile records) {
    boolean lengthy = line.texts().mapToInt(String::length).sum() > 25 * line.size();
    boolean pair = above.size() == 2 && line.size() > 2 && above.column(1) == line.column(1);
    boolean titleAndDate = pair && above.isText(0) && above.kind(1) == Kind.DATE;
    boolean preamble = above.isLone() || titleAndDate || (lengthy && records.isWholeHeader(above));
    return (preamble || line.gap > 0) && records.isWholeHeader(line) && !line.countsColumns();
  }

  private Start start(int top, int body) {
    return new Start(Items.filter(lines.subList(top, body), line -> !line.isRule()), body);
  }

  /** The first line with the most headers that the contract expects, or -1. */
  private int expected(int least) {
    int best = -1;
    long most = least - 1L;
    for (int at = 0; at < Math.min(lines.size(), hints.expectsHeaders() ? REACH : 0); at++) {
      // Matching is costly, and once the header is found few lines have the words to beat it.
      Line line = lines.get(at);
      IntPredicate word = cell -> line.row.type(cell) != CellType.NUMBER;
      if (line.count(word) > most) {
        Stream<String> words = line.cells().filter(word).mapToObj(line::text).distinct();
        long found = words.filter(hints.expectedHeader()).count();
        best = found > most ? at : best;
        most = Math.max(most, found);
      }
    }
    return best;
  }

  /** Where a list of one column starts: an unbroken run of short lone cells; or -1. */
  private int listStart() {
    List<Line> first = Items.between(lines, 0, REACH);
    boolean headed = Items.any(Items.between(first, 0, 4), it -> it.size() > 3 && it.isAllText());
    if (headed || Items.count(first, Line::isLone) * 10 < first.size() * 9) {
      return -1;
    }
    int start = 0;
    while (start + 1 < Math.min(first.size(), 8) && isOverList(first, start)) {
      start++;
    }
    List<Line> list = first.subList(start, first.size());
    Line top = list.get(0);
    Predicate<Line> entry = it -> it.isLone() && it.has(top.column(0));
    int entries = Items.count(list, entry.and(it -> !it.opensWith(Phrase.PROSE)));
    int gaps = Items.count(list.subList(1, list.size()), line -> line.gap > 0);
    boolean unbroken = start == 0 && gaps == 0 && Items.all(list, Line::isLone);
    boolean plain = unbroken && (list.size() > SAMPLE || !top.text(0).contains(" "));
    return plain || (entries >= 0.8 * list.size() && gaps * 4 < list.size()) ? start : -1;
  }

  /** Whether a line is a title: a gap follows it soon, or the values start below the next. */
  private static boolean isOverList(List<Line> first, int at) {
    for (int next = at + 1; next < Math.min(first.size() - 1, 5); next++) {
      Line line = first.get(next);
      boolean parted = line.gap > 0 && (next == 1 || first.size() > 3 * next);
      if (!line.isText(0)) {
        return next > at + 1 && !first.get(next + 1).isText(0);
      } else if (parted || (line.isBold() && !first.get(next + 1).isBold())) {
        return true;
      }
    }
    return false;
  }

  private boolean isWide(int at) {
    Line line = lines.get(at);
    boolean struck = line.isVoid() && !line.hasValues();
    if (struck || line.isLone() || line.isSetting() || line.isRule()) {
      return false;
    }
    List<Line> sample = sample(at);
    int[] sizes = sample.stream().mapToInt(Line::size).sorted().toArray();
    int left = Items.count(sample, next -> next.lastColumn() < line.column(0));
    return left < Math.max(2, sample.size() - 1)
        && line.size() >= WIDE * sizes[sizes.length * 3 / 4];
  }

  /** The next lines of several cells, up to a gap that ends what is plainly a table. */
  private List<Line> sample(int from) {
    List<Line> sample = new ArrayList<>();
    int valued = 0;
    for (Line line : Items.between(lines, from, from + 3 * SAMPLE)) {
      if (sample.size() == SAMPLE || (line.gap > 0 && valued >= 2 && !line.hasValues())) {
        break;
      } else if (!line.isLone() && !line.isRule()) {
        sample.add(line);
        valued += valued < 2 && line.hasFigure() && !Contrast.hasOnlyYears(line) ? 1 : 0;
      }
    }
    return sample;
  }

  /** What the records look like. Lines of words before the first value may be more header. */
  public RecordProfile records(int from) {
    List<Line> sample = sample(from);
    int words = Math.min(Iterables.indexOf(sample, Line::hasValues), StackedHeader.MAX);
    List<Line> rest = Items.between(sample, words, SAMPLE);
    return new RecordProfile(Items.count(rest, Line::hasValues) * 2 > rest.size() ? rest : sample);
  }

  private Start from(int anchor) {
    RecordProfile following = records(anchor + 1);
    if (asHeader(anchor, following).score() > 0) {
      return around(anchor, following);
    }
    // The anchor is a record. A narrow header may stand above it, past some section labels.
    Line line = lines.get(anchor);
    RecordProfile records = records(anchor);
    for (int at = anchor - 1; at >= Math.max(0, anchor - 4); at--) {
      Line above = lines.get(at);
      boolean over = above.lastColumn() > line.column(0) && (!above.isLone() || line.size() == 2);
      if (over && Contrast.of(above, records).isHeading() && !above.isSetting()) {
        return around(at, records);
      }
    }
    return start(anchor, anchor);
  }

  private Evidence asHeader(int at, RecordProfile records) {
    Line line = lines.get(at);
    Contrast contrast = Contrast.of(line, records);
    Evidence header = new Evidence().add(10, "its type says header", line.isTypedAsHeader());
    if (contrast.isHeading()) {
      return header.add(10, "it has labels where the records have values", true);
    } else if (contrast.values() == 0) {
      boolean words = line.count(Kind.TEXT) * 2 >= line.size() || Contrast.hasOnlyYears(line);
      boolean second = at > 0 && Contrast.of(lines.get(at - 1), records).labels() > 1;
      header.add(1, "it is words", words).add(-2, "labels stand above it", second);
      return header.add(-2, "it is like the rows below", !line.isBold() && isLikeNext(at));
    }
    // Numbers as labels, such as ages or sizes: the stub or the style has to give them away.
    double[] row = line.figures();
    boolean rising = IntStream.range(1, row.length).allMatch(it -> row[it] > row[it - 1]);
    boolean marked = records.stub < line.column(0) || (line.isBold() && !records.isBold());
    header.add(1, "it names the stub", line.isText(0) && records.isValued(line.column(0)));
    header.add(1, "its numbers rise, and it is set apart", marked && rising);
    header.add(-3, "it follows a wide row", at > 0 && !lines.get(at - 1).isLone() && line.gap == 0);
    return header.add(-3, "it is worded as a total", line.wording() != Wording.NONE);
  }

  /** Whether a line is an entry, or its words come again in lines that are no copies of it. */
  private boolean isLikeNext(int at) {
    Line line = lines.get(at);
    IntStream same =
        sample(at + 1).stream().mapToInt(next -> line.count(cell -> next.holdsSame(line, cell)));
    return same.filter(cells -> cells < line.size()).sum() >= 2 || isEntry(at);
  }

  /** Whether a line has an address, or starts with a code of the form of the next two. */
  private boolean isEntry(int at) {
    Line line = lines.get(at);
    int alike = Items.count(Items.between(lines, at + 1, at + 3), line::isCodedLike);
    return line.holdsText(Phrase.ADDRESS::isIn) || (line.isText(0) && alike == 2);
  }
}
