package io.sheetberg.conform.records;

import io.sheetberg.values.ColumnType;

/**
 * What to say of an unpivoted header that does not fit its type. The usual advice is to retype the
 * value, but a header such as {@code YTD} is right as it is, and the contract has to allow for it.
 */
final class HeaderAdvice {
  private HeaderAdvice() {}

  static String problem(String header, ColumnType type) {
    String start = "heads an unpivoted column, and cannot be read as a " + type + ". ";
    if (header.chars().anyMatch(Character::isDigit)) {
      return start
          + "If the headers are periods, set `periods: true` in `unpivot` and declare the column a string. If they are days, set its `format`, or `locale`.";
    }
    return start
        + "If its column totals or compares the others, `periods: true` in `unpivot` leaves it out. If it describes the row, add it to `keep`.";
  }
}
