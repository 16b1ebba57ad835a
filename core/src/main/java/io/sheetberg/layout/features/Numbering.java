package io.sheetberg.layout.features;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.words.Phrase;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Tells numbers that name columns, such as years or 1, 2, 3, from a record's amounts. */
public final class Numbering {
  private static final int MAX_STEP = 50;

  private Numbering() {}

  /** Whether a line's numbers could be labels: years, a run, or those of a pivot table. */
  static boolean isNumbered(Line line, RecordProfile records) {
    double[] figures = line.figures();
    if (figures.length == 0) {
      return false;
    }
    boolean years =
        areYears(figures)
            && line.cells(Kind.FIGURE).map(line::column).noneMatch(records::holdsYears);
    return years || Phrase.PIVOT_CORNER.isIn(line.text(0)) || isRun(figures);
  }

  /**
   * Whether such a line is rather a record, as a rent of 2000 a month is, or a judge's ranks from 1
   * to 5.
   */
  public static boolean isByChance(Line line, RecordProfile records) {
    double[] figures = line.figures();
    if (figures.length == 0
        || !records.isLikeRecord(line)
        || !records.wordsOverValues(line).isEmpty()
        || Phrase.PERIODS.isIn(line.text(0))
        || Phrase.PIVOT_CORNER.isIn(line.text(0))) {
      return false;
    }
    // Among amounts of the same size, only an unbroken sequence of three is one of years.
    return areYears(figures)
        ? !areInSequence(
            figures,
            Math.abs(records.greatest() - figures[0]) > figures[0] / 2
                ? MAX_STEP
                : figures.length > 2 ? 1 : 0)
        : isRun(figures) && records.greatest() <= 2 * figures.length;
  }

  /** Whether it is a record even under a blank corner, which a row of years may well name. */
  public static boolean isRoundByChance(Line line, RecordProfile records) {
    return isByChance(line, records)
        && DoubleStream.of(line.figures()).allMatch(figure -> figure % 50 == 0);
  }

  /** Among other years, 20171 is 2017 with the raised number of a footnote. */
  private static boolean areYears(double[] figures) {
    long plain = DoubleStream.of(figures).filter(CellReader::isYear).count();
    long noted =
        DoubleStream.of(figures)
            .filter(figure -> figure % 1 == 0 && CellReader.isYear(Math.floor(figure / 10)))
            .count();
    return plain + noted == figures.length && (noted == 0 || plain > 1);
  }

  /** Whether some years follow one another, all go in even steps, or all come round again. */
  private static boolean areInSequence(double[] figures, int maxStep) {
    double[] years = DoubleStream.of(figures).filter(CellReader::isYear).toArray();
    double[] steps =
        IntStream.range(1, years.length).mapToDouble(at -> years[at] - years[at - 1]).toArray();
    int cycle = (int) DoubleStream.of(years).distinct().count();
    boolean follow =
        DoubleStream.of(steps).anyMatch(step -> Math.abs(step) == 1)
            && DoubleStream.of(steps).allMatch(step -> Math.abs(step) <= maxStep);
    return follow
        || (cycle > 2 && DoubleStream.of(steps).distinct().count() == 1)
        || (cycle > 1
            && years.length >= 2 * cycle
            && IntStream.range(cycle, years.length).allMatch(at -> years[at] == years[at - cycle]));
  }

  private static boolean isRun(double[] figures) {
    for (int next = 1; next < figures.length; next++) {
      // Quarters and months start again with each year.
      boolean wraps = figures[next] == 1 && (figures[next - 1] == 4 || figures[next - 1] == 12);
      // Column numbers may be written (1), (2), (3), which also spells negative amounts.
      if (!wraps && Math.abs(figures[next]) - Math.abs(figures[next - 1]) != 1) {
        return false;
      }
    }
    return figures.length >= (Math.abs(figures[0]) <= 1 ? 4 : 5);
  }

  /** Whether a line is 1, 2, 3 and so on in all its cells, as under the header of a yearbook. */
  public static boolean countsColumns(Line line) {
    return line.size() > 3
        && line.cells().limit(8).allMatch(cell -> Math.abs(line.figure(cell)) == cell + 1);
  }
}
