package io.sheetberg.layout.features;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.words.Phrase;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Tells numbers that name columns, such as years or 1, 2, 3, from a record's amounts. */
public final class Numbering {
  private static final int MAX_STEP = 50;

  private Numbering() {}

  /** Whether a line's numbers could be labels: years, a run, or those of a pivot table. */
  static boolean isNumbered(Line line, RecordProfile records) {
    double[] figures = line.figures();
    IntStream columns = line.cells(Kind.FIGURE).map(line::column);
    boolean years = areYears(figures) && columns.noneMatch(records::holdsYears);
    return years || isRun(figures) || line.opensWith(Phrase.PIVOT_CORNER);
  }

  /** Whether such a line is rather a record, as a rent of 2000 a month is, or ranks from 1 to 5. */
  public static boolean isByChance(Line line, RecordProfile records) {
    double[] figures = line.figures();
    boolean named = line.opensWith(Phrase.PERIODS) || line.opensWith(Phrase.PIVOT_CORNER);
    boolean record = records.isLikeRecord(line) && records.wordsOverValues(line).isEmpty();
    if (figures.length == 0 || named || !record) {
      return false;
    } else if (!areYears(figures)) {
      return isRun(figures) && records.greatest <= 2 * figures.length;
    }
    // Among amounts of the same size, only an unbroken sequence of three is one of years.
    boolean alike = Math.abs(records.greatest - figures[0]) <= figures[0] / 2;
    int most = alike ? figures.length > 2 ? 1 : 0 : MAX_STEP;
    double[] years = DoubleStream.of(figures).filter(CellReader::isYear).toArray();
    Set<Double> steps = new HashSet<>();
    IntStream.range(1, years.length).forEach(at -> steps.add(Math.abs(years[at] - years[at - 1])));
    boolean even = years.length > 2 && steps.size() == 1 && !steps.contains(0.0);
    return !even && !(steps.contains(1.0) && Collections.max(steps) <= most);
  }

  /** Whether a line has several figures, and all are years. */
  public static boolean hasOnlyYears(Line line) {
    double[] figures = line.figures();
    return figures.length > 1 && areYears(figures);
  }

  /** Among other years, 20171 is 2017 with the raised number of a footnote. */
  private static boolean areYears(double[] figures) {
    long plain = DoubleStream.of(figures).filter(CellReader::isYear).count();
    return (plain > 1 || plain == figures.length)
        && DoubleStream.of(figures)
            .allMatch(it -> CellReader.isYear(it > 9999 ? (it - it % 10) / 10 + it % 1 : it));
  }

  private static boolean isRun(double[] figures) {
    // Quarters and months start again with each year. (1), (2), (3) also spell negative amounts.
    IntPredicate wraps = at -> figures[at] == 1 && (figures[at - 1] == 4 || figures[at - 1] == 12);
    IntPredicate follows = at -> Math.abs(figures[at]) - Math.abs(figures[at - 1]) == 1;
    return figures.length >= 4
        && (figures.length > 4 || Math.abs(figures[0]) <= 1)
        && IntStream.range(1, figures.length).allMatch(follows.or(wraps));
  }

  /** Whether a line starts 1, 2, 3 and so on, as under the header of a yearbook. */
  public static boolean countsColumns(Line line) {
    return line.size() > 3
        && line.cells().limit(8).allMatch(it -> Math.abs(line.figure(it)) == it + 1);
  }
}
