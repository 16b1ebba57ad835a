package io.sheetberg.layout;

import io.sheetberg.values.DateText;
import io.sheetberg.values.DecimalMark;
import io.sheetberg.values.NumberText;
import io.sheetberg.values.Placeholders;
import io.sheetberg.workbook.CellType;
import io.sheetberg.workbook.Row;
import java.util.List;

/** Reads a sheet's cells the same way whether they are stored as values or typed as text. */
final class Cells {
  private static final int SAMPLE = 300;

  private final NumberText number = new NumberText();
  private final DateText date = new DateText();
  private DecimalMark mark = DecimalMark.POINT;

  /** What a cell holds, as far as layout cares. */
  enum Kind {
    TEXT,
    FIGURE,
    /** A date, a time or a truth value: no label, and nothing to add up. */
    DATE,
    /** Stands where a value belongs: {@code n/a}, {@code TBC}, an error. */
    PLACEHOLDER
  }

  private Cells() {}

  /** The sheet's first rows settle whether {@code 1.234} is above a thousand. */
  static Cells of(List<Row> opening) {
    Cells cells = new Cells();
    int commas = 0;
    for (Row row : opening.subList(0, Math.min(opening.size(), SAMPLE))) {
      for (int cell = 0; cell < row.size(); cell++) {
        if (row.type(cell) == CellType.TEXT && cells.number.read(row.text(cell))) {
          commas += cells.number.allows(DecimalMark.COMMA) ? 1 : 0;
          commas -= cells.number.allows(DecimalMark.POINT) ? 1 : 0;
        }
      }
    }
    cells.mark = commas > 0 ? DecimalMark.COMMA : DecimalMark.POINT;
    return cells;
  }

  Kind kind(Row row, int cell) {
    return switch (row.type(cell)) {
      case NUMBER -> Kind.FIGURE;
      case BOOLEAN, DATE, DATETIME, TIME, DURATION -> Kind.DATE;
      case ERROR, UNSAVED -> Kind.PLACEHOLDER;
      case TEXT -> kind(row.text(cell));
    };
  }

  private Kind kind(String text) {
    if (number.read(text) && (number.allows(mark) || number.allows(otherMark()))) {
      return Kind.FIGURE;
    }
    if (Placeholders.isMissing(text) || Placeholders.isUndecided(text) || isBound(text)) {
      return Kind.PLACEHOLDER;
    }
    return date.read(text) ? Kind.DATE : Kind.TEXT;
  }

  /** Statistics hide a small count as {@code <5}. */
  private boolean isBound(String text) {
    return !text.isEmpty() && "<>≤≥".indexOf(text.charAt(0)) >= 0 && number.read(text.substring(1));
  }

  /** The number that a cell holds or spells, or NaN. */
  double figure(Row row, int cell) {
    CellType type = row.type(cell);
    if (type == CellType.NUMBER) {
      return row.number(cell);
    }
    if (type != CellType.TEXT || !number.read(row.text(cell))) {
      return Double.NaN;
    }
    DecimalMark used = number.allows(mark) ? mark : otherMark();
    return number.allows(used) ? number.toDouble(used) : Double.NaN;
  }

  private DecimalMark otherMark() {
    return mark == DecimalMark.POINT ? DecimalMark.COMMA : DecimalMark.POINT;
  }

  static boolean isYear(double figure) {
    return figure >= 1900 && figure <= 2100 && figure == Math.rint(figure);
  }
}
