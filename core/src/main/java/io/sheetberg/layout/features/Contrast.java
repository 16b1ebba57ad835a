package io.sheetberg.layout.features;

import io.sheetberg.layout.features.CellReader.Kind;
import io.sheetberg.layout.words.Phrase;
import io.sheetberg.workbook.CellType;
import java.util.List;
import java.util.Set;

/**
 * How a line compares with the records in their columns of numbers and dates. A header has labels
 * there; years, dates and a run such as 1, 2, 3 are labels when they stand over other figures.
 *
 * @param labels the cells that name such a column
 * @param values the cells that belong in it
 * @param firm whether the labels are more than one number, which may be a year only by chance
 */
public record Contrast(int labels, int values, boolean firm) {

  public static Contrast of(Line line, RecordProfile records) {
    boolean numbered = Numbering.isNumbered(line, records);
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
      boolean unit =
          line.row.valueType(cell) == CellType.TEXT && Phrase.THOUSANDS.isIn(line.text(cell));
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
    return same && records.isLikeRecord(line) && !Phrase.isUnit(words.get(0));
  }
}
