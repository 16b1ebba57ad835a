package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.CellType;
import java.util.List;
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
    boolean years =
        IntStream.of(cells)
            .allMatch(
                cell -> Cells.isYear(line.figure(cell)) && !records.holdsYears(line.column(cell)));
    return years
        || Phrases.PIVOT_CORNER.isIn(line.text(0))
        || isRun(IntStream.of(cells).mapToDouble(line::figure).toArray());
  }

  private static boolean isRun(double[] figures) {
    // Column numbers may be written (1), (2), (3), which also spells negative amounts.
    for (int next = 1; next < figures.length; next++) {
      if (Math.abs(figures[next]) - Math.abs(figures[next - 1]) != 1) {
        return false;
      }
    }
    return figures.length >= (Math.abs(figures[0]) <= 1 ? 4 : 5);
  }
}
