package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.CellType;
import java.util.List;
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
record Contrast(int labels, int values, boolean firm) {

  static Contrast of(Line line, Profile records) {
    boolean numbered = isNumbered(line, records);
    int labels = 0;
    int values = 0;
    boolean words = false;
    for (int cell = 0; cell < line.size(); cell++) {
      int column = line.column(cell);
      Kind kind = line.kind(cell);
      if (!records.isValued(column)
          || kind == Kind.PLACEHOLDER
          || (kind == Kind.TEXT && records.isMark(column, line.text(cell)))) {
        continue;
      }
      boolean label =
          kind == Kind.TEXT
              || (kind == Kind.DATE && !records.isDated(column))
              || (kind == Kind.FIGURE && (numbered || isThousands(line, cell)));
      words |= label && kind != Kind.FIGURE;
      labels += label ? 1 : 0;
      values += label ? 0 : 1;
    }
    return new Contrast(labels, values, words || labels > 1 || (labels > 0 && line.isBold()));
  }

  boolean isHeading() {
    return labels > values;
  }

  /** Whether a line is a record that has one word, such as "Withheld", for each of its figures. */
  static boolean hasStandIns(Line line, Profile records) {
    List<String> words = wordsOverValues(line, records);
    return records.isKeyed(line)
        && (!line.isBold() || records.isBold())
        && words.size() > 1
        && words.stream().allMatch(words.get(0)::equals)
        && !Phrases.isUnit(words.get(0));
  }

  private static List<String> wordsOverValues(Line line, Profile records) {
    return IntStream.range(0, line.size())
        .filter(cell -> line.kind(cell) == Kind.TEXT && records.isValued(line.column(cell)))
        .mapToObj(line::text)
        .toList();
  }

  private static boolean isThousands(Line line, int cell) {
    return line.row().type(cell) == CellType.TEXT && Phrases.THOUSANDS.isIn(line.text(cell));
  }

  /**
   * Whether the line's own numbers are years, a run or a pivot table's labels, that name the
   * columns.
   */
  private static boolean isNumbered(Line line, Profile records) {
    int[] cells =
        IntStream.range(0, line.size()).filter(cell -> line.kind(cell) == Kind.FIGURE).toArray();
    if (cells.length == 0) {
      return false;
    }
    double[] figures = IntStream.of(cells).mapToDouble(line::figure).toArray();
    boolean years =
        areYears(figures) && IntStream.of(cells).map(line::column).noneMatch(records::holdsYears);
    return years || Phrases.PIVOT_CORNER.isIn(line.text(0)) || isRun(figures);
  }

  /** Among other years, 20171 is 2017 with the raised number of a footnote. */
  private static boolean areYears(double[] figures) {
    long plain = DoubleStream.of(figures).filter(Cells::isYear).count();
    long noted =
        DoubleStream.of(figures)
            .filter(figure -> figure % 1 == 0 && Cells.isYear(Math.floor(figure / 10)))
            .count();
    return plain + noted == figures.length && (noted == 0 || plain > 1);
  }

  private static boolean isRun(double[] figures) {
    // Column numbers may be written (1), (2), (3), which also spells negative amounts.
    // Quarters and months start again with each year.
    for (int next = 1; next < figures.length; next++) {
      boolean wraps = figures[next] == 1 && (figures[next - 1] == 4 || figures[next - 1] == 12);
      if (!wraps && Math.abs(figures[next]) - Math.abs(figures[next - 1]) != 1) {
        return false;
      }
    }
    return figures.length >= (Math.abs(figures[0]) <= 1 ? 4 : 5);
  }
}
