package io.sheetberg.layout;

import io.sheetberg.layout.Cells.Kind;
import io.sheetberg.workbook.CellType;
import java.util.List;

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
    boolean numbered = Numbering.isNumbered(line, records);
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
    List<String> words = records.wordsOverValues(line);
    return records.isLikeRecord(line)
        && words.size() > 1
        && words.stream().allMatch(words.get(0)::equals)
        && !Phrases.isUnit(words.get(0));
  }

  private static boolean isThousands(Line line, int cell) {
    return line.row().type(cell) == CellType.TEXT && Phrases.THOUSANDS.isIn(line.text(cell));
  }
}
