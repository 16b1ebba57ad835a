package io.sheetberg.layout.features;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.workbook.CellType;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * How a line compares with the records in their columns of numbers and dates. A header has labels
 * there; years, dates and a run such as 1, 2, 3 are labels when they stand over other figures.
 *
 * @param labels the cells that name such a column
 * @param values the cells that belong in it
 * @param firm whether the labels are more than one number, which may be a year only by chance
 */
public record Contrast(int labels, int values, boolean firm) {
  private static final int MAX_STEP = 50;

  public static Contrast of(Line line, RecordProfile records) {
    boolean numbered = isNumbered(line, records);
    int labels = 0;
    int values = 0;
    boolean words = false;
    for (int cell = 0; cell < line.size(); cell++) {
      int column = line.column(cell);
      Kind kind = line.kind(cell);
      boolean text = kind == Kind.TEXT;
      boolean missing = kind == Kind.PLACEHOLDER || (text && records.isMark(line, cell));
      if (missing || !records.isValued(column)) {
        continue;
      }
      boolean word = text || (kind == Kind.DATE && !records.isDated(column));
      boolean unit = line.row.type(cell) == CellType.TEXT && Phrase.THOUSANDS.isIn(line.text(cell));
      boolean label = word || (kind == Kind.FIGURE && (numbered || unit));
      words |= word;
      labels += label ? 1 : 0;
      values += label ? 0 : 1;
    }
    return new Contrast(labels, values, words || labels > 1 || (labels > 0 && line.isBold()));
  }

  public boolean isHeading() {
    return labels > values;
  }

  /** Whether there are several labels, and no value. */
  public boolean isWords() {
    return labels > 1 && values == 0;
  }

  /** Whether a line is a record that has one word, such as "Withheld", for each of its figures. */
  public static boolean hasStandIns(Line line, RecordProfile records) {
    List<String> words = records.wordsOverValues(line);
    boolean same = words.size() > 1 && Set.copyOf(words).size() == 1;
    return same && records.isLikeRecord(line) && !Phrase.UNITS.isIn(words.get(0));
  }

  /** Whether a line's numbers could be labels: years, a run, or those of a pivot table. */
  private static boolean isNumbered(Line line, RecordProfile records) {
    double[] figures = line.figures();
    IntStream columns = line.columns(Kind.FIGURE);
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
    return line.count(Kind.FIGURE) > 1 && areYears(line.figures());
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
    boolean enough = figures.length > 4 || (figures.length == 4 && Math.abs(figures[0]) <= 1);
    return enough && IntStream.range(1, figures.length).allMatch(follows.or(wraps));
  }
}
